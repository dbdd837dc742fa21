#include "base/os/sockets.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "base/error.h"

namespace browser_agent {

Descriptor unix_socket() {
    return Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

std::pair<Descriptor, Descriptor> socket_pair() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error(Code::FileSystem, "Cannot open a socket: {}.", last_system_error());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor accept_own_user(const Descriptor& listener) {
    Descriptor line(accept4(listener.number(), nullptr, nullptr, SOCK_CLOEXEC));
    ucred peer{};
    socklen_t size = sizeof peer;
    const bool is_own = getsockopt(line.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
    return is_own ? std::move(line) : Descriptor();
}

pollfd watch_for_hang_up(int socket) {
    return {socket, POLLRDHUP, 0};
}

std::optional<int> free_loopback_port() {
    const Descriptor probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(probe.number(), generic, size) != 0 || getsockname(probe.number(), generic, &size) != 0)
        return std::nullopt;
    return ntohs(address.sin_port);
}

}  // namespace browser_agent
