#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "base/encoding.h"
#include "base/text.h"

namespace browser_agent {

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
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    return error ? fs::absolute(path) : real;
}

Error cannot_write(const fs::path& path, const std::string& reason) {
    return {Code::FileSystem, "Cannot write {}: {}.", path.string(), reason};
}

void make_directories(const fs::path& path) {
    std::error_code error;
    if (!path.empty()) fs::create_directories(path, error);
    if (error) throw cannot_write(path, error.message());
}

void write_atomically(const fs::path& path, std::string_view bytes, Readers readers, Durability durability) {
    const fs::path draft = path.parent_path() / fmt::format(".{}.{}", path.filename().string(), random_hex(8));
    const int mode = readers == Readers::OwnerOnly ? 0600 : 0666;
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    const bool written = file.is_open() && write_all(file.number(), bytes) &&
                         (durability == Durability::Cached || fsync(file.number()) == 0) &&
                         rename(draft.c_str(), path.c_str()) == 0;
    if (written) return;
    const std::string reason = last_system_error();
    unlink(draft.c_str());
    throw cannot_write(path, reason);
}

}  // namespace browser_agent
