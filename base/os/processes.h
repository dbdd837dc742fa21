// Processes that we do not own. subprocess.h is for the children that we do.
#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/os/calls.h"
#include "base/os/native.h"

namespace browser_agent {

// Starts a child that may outlive this process. It has our standard streams, environment and process group, and of
// our other descriptors only those in the map, from its number to ours. Nothing, with errno set, if it cannot start.
[[nodiscard]] std::optional<pid_t> start_independent(std::vector<std::string> arguments,
                                                     const std::map<int, int>& descriptors);

[[nodiscard]] bool descends_from(pid_t process, pid_t ancestor);

}  // namespace browser_agent
