// The profile folder of `userDataDir`, which outlives the browser and serves one browser at a time.
#pragma once

#include <filesystem>

#include "base/os/descriptor.h"

namespace browser_agent {

// By a whole browser, whoever started it.
[[nodiscard]] bool is_open_in_browser(const std::filesystem::path& folder);

// Makes the folder if need be, and holds it for as long as the descriptor is open.
// Throws BrowserUnavailable if it is in use, and FileSystem.
[[nodiscard]] Descriptor lock_profile(const std::filesystem::path& folder);

}  // namespace browser_agent
