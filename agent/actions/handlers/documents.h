// The actions that read and write a run's files.
#pragma once

#include <optional>
#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

struct ReadFileAction {
    static constexpr std::string_view name = "read_file";
    std::string path;
    std::optional<int> part;

    struct Result {
        std::string name;
        std::string outline;
        std::size_t parts = 0;
        std::string section;  // The page or table that the part begins in the middle of.
        std::string text;
        std::string_view about_picture;
    };
    BoundFields fields() { return {{"path", &path}, {"part", &part}}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(const Result& result) const;
};

struct WriteFileAction {
    static constexpr std::string_view name = "write_file";
    std::string path;
    std::string text;
    std::optional<bool> append;

    struct Result {
        std::string name;
        std::string path;
        std::size_t bytes = 0;
    };
    BoundFields fields() { return {{"path", &path}, {"text", &text}, {"append", &append}}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] static Summary describe(const Result& result);
};

}  // namespace browser_agent
