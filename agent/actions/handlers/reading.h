// The actions that read a page in other ways than the observation does.
#pragma once

#include <optional>
#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

struct ScreenshotAction {
    static constexpr std::string_view name = "screenshot";
    Place target;  // The spot to magnify.

    BoundFields fields() { return {{"x", &target.x}, {"y", &target.y}}; }
    void run(ActionScope& scope) const;
};

struct ExtractAction {
    static constexpr std::string_view name = "extract";
    std::string query;
    std::optional<bool> extract_links;
    std::optional<std::string> path;  // Of a file to read in place of the page.

    BoundFields fields() { return {{"query", &query}, {"extractLinks", &extract_links}, {"path", &path}}; }
    std::string run(ActionScope& scope) const;
};

struct EvaluateAction {
    static constexpr std::string_view name = "evaluate";
    std::string code;

    struct Result {
        std::optional<std::string> value;  // Nothing if the page was left first.
    };
    BoundFields fields() { return {{"code", &code}}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] static Summary describe(const Result& result);
};

}  // namespace browser_agent
