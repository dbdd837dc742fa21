// Many screenshots, made small enough for one page.
#pragma once

#include <string>
#include <vector>

#include "base/os/files.h"

namespace browser_agent {

// For each PNG file, a JPEG of at most that width as a data URL. Empty for one that is damaged.
[[nodiscard]] std::vector<std::string> thumbnails_of(const std::vector<fs::path>& files, int width);

}  // namespace browser_agent
