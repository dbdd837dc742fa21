#include "base/os/sockets.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>

#include "base/error.h"
#include "base/os/calls.h"
#include "base/os/native.h"

namespace browser_agent {
namespace {

// No child of ours gets one in the moment before, as each closes all that it is not given.
Descriptor closing_on_exec(int number) {
    if (number >= 0) fcntl(number, F_SETFD, FD_CLOEXEC);
    return Descriptor(number);
}

Descriptor unix_socket() {
    return closing_on_exec(socket(AF_UNIX, SOCK_STREAM, 0));
}

// Calls bind or connect.
template <typename Call>
bool with_address(Call call, const Descriptor& socket, const std::filesystem::path& path) {
    return with_short_path(path, [&](const std::filesystem::path& short_path) {
        sockaddr_un address{};
        address.sun_family = AF_UNIX;
        short_path.native().copy(address.sun_path, sizeof address.sun_path - 1);
        return call(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    });
}

Descriptor if_own_user(Descriptor line) {
    return peer_of(line) == geteuid() ? std::move(line) : Descriptor();
}

}  // namespace

Descriptor connect_own_user(const std::filesystem::path& path) {
    Descriptor line = unix_socket();
    return with_address(connect, line, path) ? if_own_user(std::move(line)) : Descriptor();
}

Descriptor listen_for_own_user(const std::filesystem::path& path) {
    unlink(path.c_str());
    Descriptor listener = unix_socket();
    listener.make_nonblocking();
    if (!with_address(bind, listener, path) || chmod(path.c_str(), 0600) != 0 ||
        listen(listener.number(), SOMAXCONN) != 0)
        throw Error(Code::FileSystem, "Cannot listen on {}: {}.", path.filename().string(), last_system_error());
    return listener;
}

std::pair<Descriptor, Descriptor> socket_pair() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
        throw Error(Code::FileSystem, "Cannot open a socket: {}.", last_system_error());
    return {closing_on_exec(ends[0]), closing_on_exec(ends[1])};
}

Descriptor accept_own_user(const Descriptor& listener) {
    Descriptor line = closing_on_exec(accept(listener.number(), nullptr, nullptr));
    fcntl(line.number(), F_SETFL, 0);  // On some systems it has the listener's mode, which does not block.
    return if_own_user(std::move(line));
}

pollfd watch_for_hang_up(int socket) {
    return {socket, POLLHUP, 0};
}

std::optional<int> free_loopback_port() {
    const Descriptor probe = closing_on_exec(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(probe.number(), generic, size) != 0 || getsockname(probe.number(), generic, &size) != 0)
        return std::nullopt;
    return ntohs(address.sin_port);
}

}  // namespace browser_agent
