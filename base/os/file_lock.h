// Takes turns with other processes and threads at reading and then replacing one file.
#pragma once

#include "base/os/files.h"
#include "base/progress.h"

namespace browser_agent {

// Until the descriptor is closed. False if another has the lock, or removed the file before letting go of it.
[[nodiscard]] bool try_to_lock(const Descriptor& file);

// The lock is on a hidden file beside it, since each write replaces the file itself. That one goes with the lock.
class FileLock {
public:
    // Waits for its turn. Throws FileSystem or Interrupted.
    FileLock(const fs::path& file, const Progress& progress);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    fs::path path_;
    Descriptor lock_;
};

}  // namespace browser_agent
