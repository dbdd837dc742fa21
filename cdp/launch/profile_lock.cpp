#include "cdp/launch/profile_lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>

#include "base/error.h"
#include "base/os/calls.h"
#include "base/os/file_lock.h"

namespace browser_agent {

// Chromium's own lock is a link to "host-process". A crash leaves it behind.
bool is_open_in_browser(const fs::path& folder) {
    std::error_code missing;
    const std::string holder = fs::read_symlink(folder / "SingletonLock", missing);
    const auto dash = holder.rfind('-');
    if (dash == std::string::npos) return false;
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    if (holder.substr(0, dash) != host.data()) return true;
    return is_running(std::atoi(holder.c_str() + dash + 1));
}

Descriptor lock_profile(const fs::path& folder) {
    if (std::error_code ignored; !fs::is_directory(folder, ignored)) {
        make_untracked_directory(folder);
        fs::permissions(folder, fs::perms::owner_all, ignored);
    }
    Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!lock.is_open() || access(folder.c_str(), W_OK) != 0) {
        throw Error(Code::FileSystem, "Cannot use the profile {}: {}.", folder.string(), last_system_error());
    }
    if (!try_to_lock(lock) || is_open_in_browser(folder)) {
        throw Error(Code::BrowserUnavailable,
                    "The profile {} is in use by another browser. Close that, attach to it with --cdp-url auto, or "
                    "give another --user-data-dir.",
                    folder.string());
    }
    return lock;
}

}  // namespace browser_agent
