#include "cdp/launch/locations.h"

#include <array>
#include <initializer_list>
#include <string_view>

#include "base/os/files.h"

namespace browser_agent {
namespace {

struct KnownBrowser {
    std::string_view command;
    std::string_view linux_folder;  // In the configuration folder.
    std::string_view application;
    std::string_view mac_folder;  // In Application Support.
};

constexpr std::array<KnownBrowser, 6> known_browsers{{
    {"google-chrome", "google-chrome", "Google Chrome", "Google/Chrome"},
    {"google-chrome-beta", "google-chrome-beta", "Google Chrome Beta", "Google/Chrome Beta"},
    {"google-chrome-unstable", "google-chrome-unstable", "Google Chrome Dev", "Google/Chrome Dev"},
    {"chromium", "chromium", "Chromium", "Chromium"},
    {"microsoft-edge", "microsoft-edge", "Microsoft Edge", "Microsoft Edge"},
    {"brave-browser", "BraveSoftware/Brave-Browser", "Brave Browser", "BraveSoftware/Brave-Browser"},
}};

fs::path home_folder(const Environment& environment) {
    return environment.get("HOME").value_or("/");
}

std::optional<fs::path> find_application(std::string_view name, const Environment& environment) {
    for (const fs::path& top : {home_folder(environment), fs::path("/")}) {
        const fs::path program = top / fmt::format("Applications/{0}.app/Contents/MacOS/{0}", name);
        if (auto found = environment.find_program(program.string())) return found;
    }
    return std::nullopt;
}

std::optional<fs::path> first_on_path(std::initializer_list<std::string_view> names, const Environment& environment) {
    for (const std::string_view name : names) {
        if (auto path = environment.find_program(name)) return path;
    }
    return std::nullopt;
}

}  // namespace

std::vector<BrowserLocation> browser_locations(const Environment& environment, OperatingSystem system) {
    std::vector<BrowserLocation> locations;
    for (const KnownBrowser& known : known_browsers) {
        if (system == OperatingSystem::MacOs) {
            locations.push_back({find_application(known.application, environment),
                                 home_folder(environment) / "Library/Application Support" / known.mac_folder});
        } else {
            locations.push_back({environment.find_program(known.command),
                                 environment.config_directory().parent_path() / known.linux_folder});
        }
    }
    return locations;
}

std::optional<fs::path> find_whole_browser(const Environment& environment, OperatingSystem system) {
    auto found =
        first_on_path({"chromium", "chromium-browser", "google-chrome-stable", "google-chrome", "chrome"}, environment);
    if (system != OperatingSystem::MacOs) return found;
    for (const std::string_view application : {"Google Chrome", "Chromium"}) {
        if (!found) found = find_application(application, environment);
    }
    return found;
}

std::optional<fs::path> find_headless_shell(const Environment& environment) {
    return first_on_path({"chromium-headless-shell", "chrome-headless-shell"}, environment);
}

}  // namespace browser_agent
