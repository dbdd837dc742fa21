// What POSIX has a way to do, and Linux a better one. A program is linked with calls/linux.cpp or calls/posix.cpp.
#pragma once

#include <spawn.h>
#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <functional>

#include "base/os/descriptor.h"

namespace browser_agent {

// Leads to the folder that was opened at `path`. On Linux it does so even if that has moved.
[[nodiscard]] std::filesystem::path path_through(const Descriptor& folder, const std::filesystem::path& path);
// Gives `use` a way to the file that is short enough for a socket's address. Returns what that does, with its errno.
[[nodiscard]] bool with_short_path(const std::filesystem::path& file,
                                   const std::function<bool(const std::filesystem::path&)>& use);

// As fork, and the child leads a process group. One that `is_tied` is killed when this process ends, even by SIGKILL.
[[nodiscard]] pid_t fork_group_leader(bool is_tied);
// Both close every descriptor from that number up. The first is safe between fork and exec.
void close_descriptors_from(int first);
void close_descriptors_at_spawn(posix_spawn_file_actions_t& actions, int first);

// Of the calling thread alone.
void lower_thread_priority(int steps);
// False for another user's process, and on Linux for a zombie.
[[nodiscard]] bool is_running(pid_t process);

// What limit_data counts. It is 0 for a process that is gone.
[[nodiscard]] std::size_t data_bytes_of(pid_t process);
// Past the limit, the process fails to allocate on Linux, and is killed elsewhere. It leaves no core dump.
[[nodiscard]] bool limit_data(pid_t process, std::size_t bytes);

}  // namespace browser_agent
