// A browser from a snap or a flatpak, which has a /tmp of its own and sees only some of our other folders.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "base/os/environment.h"

namespace browser_agent {

// Whether a browser that has started is using another folder than ours under the profile's path.
[[nodiscard]] bool misses_profile(const std::filesystem::path& profile, std::string_view version);

// Whether that is what the output of a browser that did not start tells of.
[[nodiscard]] bool lacks_temporary_directory(std::string_view output);

// A folder that such a browser is likely to share with us. Nothing if none can be made.
[[nodiscard]] std::optional<std::filesystem::path> shared_folder(const std::filesystem::path& program,
                                                                 const Environment& environment);

}  // namespace browser_agent
