#include "base/os/environment.h"

#include <unistd.h>

#include "base/os/native.h"
#include "base/text.h"

namespace browser_agent {
namespace {

bool is_executable(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::filesystem::path xdg_directory(const Environment& environment, std::string_view variable,
                                    std::string_view under_home) {
    const std::filesystem::path home = environment.get("HOME").value_or("/");
    return std::filesystem::path(environment.get(variable).value_or(home / under_home)) / "browser-agent";
}

}  // namespace

Environment Environment::of_this_process() {
    Environment environment;
    for (char** entry = own_variables(); *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (const auto equals = text.find('='); equals != std::string_view::npos) {
            environment.variables.emplace(text.substr(0, equals), text.substr(equals + 1));
        }
    }
    return environment;
}

std::optional<std::string> Environment::get(std::string_view name) const {
    const auto found = variables.find(name);
    if (found == variables.end() || found->second.empty()) return std::nullopt;
    return found->second;
}

std::optional<std::filesystem::path> Environment::find_program(std::string_view name) const {
    if (contains(name, "/")) return is_executable(name) ? std::optional<std::filesystem::path>(name) : std::nullopt;
    for (const auto& folder : split(get("PATH").value_or("/usr/local/bin:/usr/bin:/bin"), ":")) {
        if (auto path = std::filesystem::path(folder) / name; is_executable(path)) return path;
    }
    return std::nullopt;
}

std::filesystem::path Environment::config_directory() const {
    return xdg_directory(*this, "XDG_CONFIG_HOME", ".config");
}

std::filesystem::path Environment::cache_directory() const {
    return xdg_directory(*this, "XDG_CACHE_HOME", ".cache");
}

std::filesystem::path Environment::state_directory() const {
    return xdg_directory(*this, "XDG_STATE_HOME", ".local/state");
}

std::filesystem::path Environment::temporary_directory() const {
    return get("TMPDIR").value_or("/tmp");
}

}  // namespace browser_agent
