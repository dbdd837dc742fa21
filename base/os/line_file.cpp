#include "base/os/line_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <tuple>

#include "base/os/file_lock.h"
#include "base/os/native.h"

namespace browser_agent {

LineFile::LineFile(fs::path path, Durability durability)
    : path_(std::move(path)), file_(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
    require(file_.is_open());
    if (durability == Durability::Synced) sync_name();
}

bool LineFile::try_lock() const {
    return try_to_lock(file_);
}

void LineFile::append(std::string_view lines, Durability durability) const {
    const off_t length = lseek(file_.number(), 0, SEEK_END);
    if (write_all(file_.number(), lines) && (durability == Durability::Cached || sync_to_disk(file_))) return;
    // On a full disk, a later line could otherwise follow half of this one.
    const int cause = errno;
    std::ignore = ftruncate(file_.number(), length);
    errno = cause;
    require(false);
}

void LineFile::cut_at(std::size_t length) const {
    require(ftruncate(file_.number(), static_cast<off_t>(length)) == 0);
}

void LineFile::replace(const fs::path& other) {
    require(sync_to_disk(file_) && std::rename(path_.c_str(), other.c_str()) == 0);
    path_ = other;
    sync_name();
}

void LineFile::require(bool succeeded) const {
    if (!succeeded) throw cannot_write(path_);
}

void LineFile::sync_name() const {
    const Descriptor folder(open(fs::absolute(path_).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    std::ignore = sync_to_disk(folder);  // Not every file system can.
}

}  // namespace browser_agent
