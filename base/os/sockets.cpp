#include "base/os/sockets.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>

#include "base/error.h"
#include "base/os/processes.h"

namespace browser_agent {
namespace {

Descriptor unix_socket() {
    return Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

// Calls bind or connect. Through its folder's descriptor, the path fits in an address's 108 bytes.
template <typename Call>
bool with_address(Call call, const Descriptor& socket, const std::filesystem::path& path) {
    const Descriptor folder(open(path.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    if (!folder.is_open()) return false;
    sockaddr_un address{.sun_family = AF_UNIX};
    (path_through(folder) / path.filename()).string().copy(address.sun_path, sizeof address.sun_path - 1);
    return call(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

Descriptor if_own_user(Descriptor line) {
    ucred peer{};
    socklen_t size = sizeof peer;
    const bool is_own = getsockopt(line.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
    return is_own ? std::move(line) : Descriptor();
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
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error(Code::FileSystem, "Cannot open a socket: {}.", last_system_error());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor accept_own_user(const Descriptor& listener) {
    return if_own_user(Descriptor(accept4(listener.number(), nullptr, nullptr, SOCK_CLOEXEC)));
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
