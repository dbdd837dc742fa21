// What Chromium is started with.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/os/environment.h"
#include "cdp/browser.h"
#include "config/options.h"

namespace browser_agent {

// Sets the preferences that have no command-line switch, and keeps the others.
void prepare_profile(const std::filesystem::path& profile, const Options& options, Prompts prompts);

[[nodiscard]] std::vector<std::string> browser_arguments(const Options& options, const Environment& environment,
                                                         const std::filesystem::path& profile, Prompts prompts);

}  // namespace browser_agent
