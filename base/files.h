// Reading what users wrote, and writing so that a crash never leaves half a file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/descriptor.h"
#include "base/error.h"

namespace browser_agent {

namespace fs = std::filesystem;

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

// Both throw BadInput, naming the file.
[[nodiscard]] std::string read_file(const fs::path& path);
// As UTF-8 without a byte order mark. Also throws BadInput for what decode_text refuses.
[[nodiscard]] std::string read_text_file(const fs::path& path);

// Absolute and through links, so that an atomic write replaces the file and not a link to it.
[[nodiscard]] fs::path real_path(const fs::path& path);

[[nodiscard]] Error cannot_write(const fs::path& path, const std::string& reason = last_system_error());

// Everything below throws FileSystem, naming the path.
void make_directories(const fs::path& path);

enum class Readers : std::uint8_t { Anyone, OwnerOnly };
// Syncing survives a power cut too, and costs milliseconds.
enum class Durability : std::uint8_t { Synced, Cached };

void write_atomically(const fs::path& path, std::string_view bytes, Readers readers = Readers::Anyone,
                      Durability durability = Durability::Synced);

}  // namespace browser_agent
