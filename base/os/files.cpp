#include "base/os/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/os/native.h"
#include "base/text.h"
#include "base/text/encoding.h"

namespace browser_agent {
namespace {

// False if it was there.
bool make_new_directory(const fs::path& path, mode_t mode) {
    fs::path folder = real_path(path);
    if (!folder.has_filename()) folder = folder.parent_path();
    make_directories(folder.parent_path());
    if (mkdir(folder.c_str(), mode) == 0) return true;
    const std::string reason = last_system_error();
    if (std::error_code absent; fs::is_directory(folder, absent)) return false;
    throw cannot_write(path, reason);
}

// Where the file system has no owners or modes, the file stays as it was made.
void inherit_access(const Descriptor& file, const struct stat& old, Readers readers) {
    const bool has_group = fchown(file.number(), old.st_uid, old.st_gid) == 0 ||
                           fchown(file.number(), static_cast<uid_t>(-1), old.st_gid) == 0;
    if (readers == Readers::OwnerOnly && (old.st_mode & S_IRWXO) != 0) return;
    // What one group was allowed must not pass to another.
    fchmod(file.number(), old.st_mode & (has_group ? 0777 : 0707));
}

}  // namespace

std::string read_file(const fs::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string bytes;
    std::array<char, 16384> block{};
    while (file.is_open()) {
        const auto count = read(file.number(), block.data(), block.size());
        if (count == 0) return bytes;
        if (count < 0) break;
        bytes.append(block.data(), count);
        if (bytes.size() > max_file_bytes) {
            throw Error(Code::BadInput, "{} is larger than the limit of {} MiB.", path.string(), max_file_bytes >> 20);
        }
    }
    throw Error(Code::BadInput, "Cannot read {}: {}. Check the path.", path.string(), last_system_error());
}

std::string read_text_file(const fs::path& path) {
    return decode_text(read_file(path), path.string());
}

fs::path real_path(const fs::path& path) {
    constexpr int most_links = 40;
    std::error_code error;
    fs::path real = fs::absolute(path, error);
    for (int links = 0; links < most_links && fs::is_symlink(real, error); ++links)
        real = real.parent_path() / fs::read_symlink(real, error);
    fs::path canonical = fs::weakly_canonical(real, error);
    return error ? real : canonical;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    const auto rest = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first;
    return rest == folder.end() || rest->empty();  // A slash at the end is an empty part.
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code absent;
    return fs::equivalent(one, other, absent) || real_path(one) == real_path(other);
}

Error cannot_write(const fs::path& path, const std::string& reason) {
    return {Code::FileSystem, "Cannot write {}: {}.", path.string(), reason};
}

void make_directories(const fs::path& path) {
    std::error_code error;
    if (!path.empty()) fs::create_directories(path, error);
    if (error) throw cannot_write(path, error.message());
}

void make_untracked_directory(const fs::path& path) {
    if (!make_new_directory(path, 0777)) return;
    try {
        write_atomically(path / ".gitignore", "*\n", Readers::Anyone, Durability::Cached);
    } catch (const Error&) {
        return;  // A full disk stops no run, and the next write warns of it.
    }
}

void make_private_directory(const fs::path& path) {
    make_new_directory(path, 0700);
}

void close_to_others(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) == 0 && (status.st_mode & S_IRWXO) != 0) chmod(path.c_str(), 0600);
}

void write_atomically(const fs::path& path, std::string_view bytes, Readers readers, Durability durability) {
    const fs::path real = real_path(path);
    struct stat old{};
    const bool exists = lstat(real.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) throw cannot_write(path, "it is no plain file");
    const fs::path draft = real.parent_path() / fmt::format(".{}.{}", real.filename().string(), random_hex(8));
    const int mode = exists || readers == Readers::OwnerOnly ? 0600 : 0666;
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (file.is_open() && exists) inherit_access(file, old, readers);
    const bool written = file.is_open() && write_all(file.number(), bytes) &&
                         (durability == Durability::Cached || sync_to_disk(file)) &&
                         rename(draft.c_str(), real.c_str()) == 0;
    if (written) return;
    const std::string reason = last_system_error();
    unlink(draft.c_str());
    throw cannot_write(path, reason);
}

}  // namespace browser_agent
