#include "base/os/scratch_directory.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::string_view prefix = "browser-agent-";
constexpr std::string_view suffix = ".tmp";
constexpr std::size_t random_digits = 8;

// Closed if the folder is another user's, a link, or in use.
Descriptor try_lock(const fs::path& path) {
    Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    struct stat status{};
    const bool locked = folder.is_open() && fstat(folder.number(), &status) == 0 && status.st_uid == geteuid() &&
                        flock(folder.number(), LOCK_EX | LOCK_NB) == 0;
    return locked ? std::move(folder) : Descriptor();
}

bool is_scratch_name(std::string_view name) {
    return name.starts_with(prefix) && name.ends_with(suffix) &&
           name.size() == prefix.size() + random_digits + suffix.size();
}

void sweep(const fs::path& parent) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(parent, ignored)) {
        if (!is_scratch_name(entry.path().filename().string())) continue;
        if (const Descriptor lock = try_lock(entry.path()); lock.is_open()) fs::remove_all(entry.path(), ignored);
    }
}

}  // namespace

ScratchDirectory::ScratchDirectory(const fs::path& parent) {
    sweep(parent);
    // The folder gets the name that sweeps look for only once it is locked.
    const fs::path unlocked = fs::absolute(parent) / fmt::format("{}{}", prefix, random_hex(random_digits));
    path_ = unlocked.string().append(suffix);
    if (mkdir(unlocked.c_str(), 0700) == 0) lock_ = try_lock(unlocked);
    if (!lock_.is_open() || rename(unlocked.c_str(), path_.c_str()) != 0) {
        throw Error(Code::FileSystem, "Cannot make a temporary folder in {}: {}. Set TMPDIR to a writable folder.",
                    parent.string(), last_system_error());
    }
}

ScratchDirectory::~ScratchDirectory() {
    // A process that was just killed can still finish creating a file.
    std::error_code error;
    for (int attempt = 0; attempt < 20; ++attempt) {
        fs::remove_all(path_, error);
        if (!error) break;
    }
}

}  // namespace browser_agent
