// Stream sockets on this machine. All close on exec.
#pragma once

#include <poll.h>

#include <optional>
#include <utility>

#include "base/os/descriptor.h"

namespace browser_agent {

// Neither bound nor connected yet.
[[nodiscard]] Descriptor unix_socket();
// Connected to each other. Throws FileSystem.
[[nodiscard]] std::pair<Descriptor, Descriptor> socket_pair();
// Closed if nobody is waiting, or if it is another user.
[[nodiscard]] Descriptor accept_own_user(const Descriptor& listener);
// Ready once the other end has closed, whether or not all that it sent has been read.
[[nodiscard]] pollfd watch_for_hang_up(int socket);
// One that was free a moment ago. Nothing, with errno set, if there is none.
[[nodiscard]] std::optional<int> free_loopback_port();

}  // namespace browser_agent
