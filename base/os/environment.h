// Environment variables as a value, so that what reads them and what a child inherits are both explicit.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace browser_agent {

struct Environment {
    [[nodiscard]] static Environment of_this_process();

    // An empty variable counts as unset.
    [[nodiscard]] std::optional<std::string> get(std::string_view name) const;

    // The executable that a shell would run for this name or path.
    [[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name) const;

    // This program's folders under the XDG base directories. They may not exist yet.
    [[nodiscard]] std::filesystem::path config_directory() const;
    [[nodiscard]] std::filesystem::path cache_directory() const;
    [[nodiscard]] std::filesystem::path state_directory() const;
    [[nodiscard]] std::filesystem::path temporary_directory() const;

    std::map<std::string, std::string, std::less<>> variables;
};

}  // namespace browser_agent
