#include "base/os/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace browser_agent {

bool try_to_lock(const Descriptor& file) {
    // Some network file systems have no locks, which is no reason not to work there.
    if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    struct stat status{};
    return fstat(file.number(), &status) == 0 && status.st_nlink > 0;
}

FileLock::FileLock(const fs::path& file, const Progress& progress) : path_(real_path(file)) {
    path_.replace_filename(fmt::format(".{}.lock", path_.filename().string()));
    while (!progress.expired()) {
        lock_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
        if (!lock_.is_open()) throw cannot_write(file);
        if (try_to_lock(lock_)) return;
        Progress(1min, progress.stop_token()).pause(10ms);
    }
    throw cannot_write(file, "another program holds its lock");
}

FileLock::~FileLock() {
    unlink(path_.c_str());
}

}  // namespace browser_agent
