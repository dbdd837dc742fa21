// What POSIX has no way to do. Each system has a file in native/, which is empty on the others.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/os/descriptor.h"
#include "base/os/environment.h"

namespace browser_agent {

enum class OperatingSystem : std::uint8_t { Linux, MacOs };

[[nodiscard]] OperatingSystem this_system();
// Whether a program that is started with these variables can open a window.
[[nodiscard]] bool has_display(const Environment& environment);
// Of one that is always installed.
[[nodiscard]] const char* utf8_locale_name();

[[nodiscard]] std::filesystem::path own_executable();
// `environ`, which not every system declares.
[[nodiscard]] char** own_variables();

// These two are 0 for a process that is gone.
[[nodiscard]] pid_t parent_of(pid_t process);
// In use, and shared with no other process.
[[nodiscard]] std::size_t private_bytes_of(pid_t process);

// Whose process is at the other end of a local socket.
[[nodiscard]] std::optional<uid_t> peer_of(const Descriptor& socket);
// Returns once the file would survive a power cut. False, with errno set, if it might not.
[[nodiscard]] bool sync_to_disk(const Descriptor& file);

}  // namespace browser_agent
