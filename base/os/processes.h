// What only Linux tells about a process, or does to one. subprocess.h is for the children that we own.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/os/descriptor.h"

namespace browser_agent {

[[nodiscard]] std::filesystem::path own_executable();
// Leads to what the descriptor has open, however long its real path is and wherever that has moved.
[[nodiscard]] std::filesystem::path path_through(const Descriptor& descriptor);
// Of the calling thread alone.
void lower_thread_priority(int steps);

// Starts a child that may outlive this process. It has our standard streams, environment and process group, and of
// our other descriptors only those in the map, from its number to ours. Nothing, with errno set, if it cannot start.
[[nodiscard]] std::optional<pid_t> start_independent(std::vector<std::string> arguments,
                                                     const std::map<int, int>& descriptors);

// False too for a zombie, and for another user's process.
[[nodiscard]] bool is_running(pid_t process);
[[nodiscard]] bool descends_from(pid_t process, pid_t ancestor);
// These two are 0 for a process that is gone.
// Resident, and shared with no other process.
[[nodiscard]] std::size_t private_bytes_of(pid_t process);
// What limit_data counts.
[[nodiscard]] std::size_t data_bytes_of(pid_t process);
// Past the limit, the process fails to allocate. It then leaves no core dump.
[[nodiscard]] bool limit_data(pid_t process, std::size_t bytes);

}  // namespace browser_agent
