// Stream sockets on this machine. All close on exec.
#pragma once

#include <poll.h>

#include <filesystem>
#include <optional>
#include <utility>

#include "base/os/descriptor.h"

namespace browser_agent {

// The path may be of any length. Closed if nobody listens, or if it is another user.
[[nodiscard]] Descriptor connect_own_user(const std::filesystem::path& path);
// In place of a socket that a killed process left there. It does not block, and has mode 0600. Throws FileSystem.
[[nodiscard]] Descriptor listen_for_own_user(const std::filesystem::path& path);
// Connected to each other. Throws FileSystem.
[[nodiscard]] std::pair<Descriptor, Descriptor> socket_pair();
// Closed if nobody is waiting, or if it is another user.
[[nodiscard]] Descriptor accept_own_user(const Descriptor& listener);
// Ready once the other end has closed, whether or not all that it sent has been read.
[[nodiscard]] pollfd watch_for_hang_up(int socket);
// One that was free a moment ago. Nothing, with errno set, if there is none.
[[nodiscard]] std::optional<int> free_loopback_port();

}  // namespace browser_agent
