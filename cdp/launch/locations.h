// Where each system keeps the browsers that we know, and their profiles.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/os/native.h"

namespace browser_agent {

struct BrowserLocation {
    std::optional<std::filesystem::path> program;  // Nothing if it is not installed.
    // Of its everyday profiles, which need not exist. It also looks for native messaging hosts there.
    std::filesystem::path user_data_dir;
};

// Of Chrome, Chromium, Edge and Brave.
[[nodiscard]] std::vector<BrowserLocation> browser_locations(const Environment& environment,
                                                             OperatingSystem system = this_system());

// The Chromium or Chrome to start where the headless shell will not do.
[[nodiscard]] std::optional<std::filesystem::path> find_whole_browser(const Environment& environment,
                                                                      OperatingSystem system = this_system());
[[nodiscard]] std::optional<std::filesystem::path> find_headless_shell(const Environment& environment);

}  // namespace browser_agent
