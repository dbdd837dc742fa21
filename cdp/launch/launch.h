// Which Chromium to start, and with what.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/environment.h"
#include "config/options.h"

namespace browser_agent {

// Throws BrowserUnavailable, with how to get one.
[[nodiscard]] std::filesystem::path find_browser(const Options& options, const Environment& environment);

// Sets the preferences that have no command-line switch, and keeps the others.
void prepare_profile(const std::filesystem::path& profile, const Options& options);

[[nodiscard]] std::vector<std::string> browser_arguments(const Options& options, const Environment& environment,
                                                         const std::filesystem::path& profile);

}  // namespace browser_agent
