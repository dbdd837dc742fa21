// The profile folder of `userDataDir`, which outlives the browser and serves one browser at a time.
#pragma once

#include <filesystem>

#include "base/os/descriptor.h"

namespace browser_agent {

// Makes the folder if need be, and holds it for as long as the descriptor is open.
// Throws BrowserUnavailable if it is in use, and FileSystem.
[[nodiscard]] Descriptor lock_profile(const std::filesystem::path& folder);

}  // namespace browser_agent
