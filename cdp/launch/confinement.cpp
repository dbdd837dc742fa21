#include "cdp/launch/confinement.h"

#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {

bool misses_profile(const fs::path& profile, std::string_view version) {
    // The headless shell takes no lock, and comes in no such package.
    if (!version.starts_with("Chrome/")) return false;
    std::error_code absent;
    return !fs::is_symlink(profile / "SingletonLock", absent);
}

// It makes a socket there, by which a second start would find it.
bool lacks_temporary_directory(std::string_view output) {
    return contains(output, "Failed to create a ProcessSingleton");
}

std::optional<fs::path> shared_folder(const fs::path& program, const Environment& environment) {
    const auto home = environment.get("HOME");
    if (!home) return std::nullopt;
    // Each package has a folder under its own name, and a snap sees no hidden one.
    std::error_code error;
    for (const fs::path& own :
         {fs::path("snap") / program.filename() / "common", fs::path(".var/app") / program.filename() / "cache",
          fs::path("snap/chromium/common")}) {
        if (fs::is_directory(*home / own, error)) return *home / own;
    }
    const fs::path cache = environment.cache_directory();
    fs::create_directories(cache, error);
    return error ? std::nullopt : std::optional(cache);
}

}  // namespace browser_agent
