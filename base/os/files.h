// Reading what users wrote, and writing so that a crash never leaves half a file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/os/descriptor.h"

namespace browser_agent {

namespace fs = std::filesystem;

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

// Both throw BadInput, naming the file.
[[nodiscard]] std::string read_file(const fs::path& path);
// As UTF-8 without a byte order mark. Also throws BadInput for what decode_text refuses.
[[nodiscard]] std::string read_text_file(const fs::path& path);

// Absolute and through links, also one to a file that is yet to be made.
[[nodiscard]] fs::path real_path(const fs::path& path);
// By their parts alone, so links must have been resolved. A folder lies in itself.
[[nodiscard]] bool lies_in(const fs::path& path, const fs::path& folder);
// By any spelling or link, and whether or not it exists.
[[nodiscard]] bool is_same_file(const fs::path& one, const fs::path& other);

[[nodiscard]] Error cannot_write(const fs::path& path, const std::string& reason = last_system_error());

// Everything below throws FileSystem, naming the path.
void make_directories(const fs::path& path);
// If it makes the folder, that gets a .gitignore for all that is in it. One that is there is the user's own.
void make_untracked_directory(const fs::path& path);
// If it makes the folder, that gets mode 0700.
void make_private_directory(const fs::path& path);

// Gives mode 0600 to a file that is open to everyone, where it may.
void close_to_others(const fs::path& path);

enum class Readers : std::uint8_t { Anyone, OwnerOnly };
// Syncing survives a power cut too, and costs milliseconds.
enum class Durability : std::uint8_t { Synced, Cached };

// A link stays, and its file is replaced. That keeps its mode and group, unless it is open to everyone and `readers`
// forbids that.
void write_atomically(const fs::path& path, std::string_view bytes, Readers readers = Readers::Anyone,
                      Durability durability = Durability::Synced);

}  // namespace browser_agent
