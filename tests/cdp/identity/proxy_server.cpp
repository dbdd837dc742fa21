#include "tests/cdp/identity/proxy_server.h"

#include <fmt/format.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include "base/text.h"

namespace browser_agent::testing {
namespace {

using namespace std::string_view_literals;

constexpr int stop_check_ms = 20;

sockaddr_in loopback(int port) {
    return {.sin_family = AF_INET,
            .sin_port = htons(static_cast<std::uint16_t>(port)),
            .sin_addr = {htonl(INADDR_LOOPBACK)},
            .sin_zero = {}};
}

Descriptor new_socket() {
    return Descriptor(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

bool becomes_readable(const Descriptor& socket, const std::stop_token& stop) {
    pollfd watch{socket.number(), POLLIN, 0};
    while (!stop.stop_requested()) {
        if (poll(&watch, 1, stop_check_ms) > 0) return true;
    }
    return false;
}

// Empty at the end of the stream.
std::string receive(const Descriptor& from, const std::stop_token& stop) {
    std::array<char, 16384> block{};
    const ssize_t count = becomes_readable(from, stop) ? recv(from.number(), block.data(), block.size(), 0) : 0;
    return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

void transmit(const Descriptor& to, std::string_view bytes) {
    send(to.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void pump(const Descriptor& from, const Descriptor& to, const std::stop_token& stop) {
    for (std::string bytes; !(bytes = receive(from, stop)).empty();) transmit(to, bytes);
    shutdown(to.number(), SHUT_RDWR);
}

// As the site gets it. The connection carries no second request, which would pass unseen.
std::string forwarded(std::string request) {
    const auto target = request.find(' ') + 1;
    request.erase(target, request.find('/', request.find("//") + 2) - target);
    for (const std::string_view header : {"\r\nProxy-Authorization:", "\r\nProxy-Connection:"}) {
        if (const auto at = request.find(header); at != std::string::npos) {
            request.erase(at, request.find("\r\n", at + 2) - at);
        }
    }
    return request.insert(request.find("\r\n"), "\r\nConnection: close");
}

}  // namespace

ProxyServer::ProxyServer(int site_port, std::string login)
    : site_port_(site_port), login_(std::move(login)), listener_(new_socket()) {
    sockaddr_in address = loopback(0);
    socklen_t length = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_.number(), generic, length) != 0 || listen(listener_.number(), SOMAXCONN) != 0 ||
        getsockname(listener_.number(), generic, &length) != 0) {
        throw std::runtime_error("The proxy could not listen.");
    }
    port_ = ntohs(address.sin_port);
    thread_ = std::jthread([this](const std::stop_token& stop) { accept_clients(stop); });
}

std::string ProxyServer::url(std::string_view scheme) const {
    return fmt::format("{}://127.0.0.1:{}", scheme, port_);
}

std::vector<std::string> ProxyServer::requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
}

int ProxyServer::count(std::string_view part) const {
    return static_cast<int>(std::ranges::count_if(requests(), [&](const auto& line) { return contains(line, part); }));
}

void ProxyServer::note(std::string request) {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(std::move(request));
}

void ProxyServer::accept_clients(const std::stop_token& stop) {
    std::vector<std::jthread> clients;
    while (becomes_readable(listener_, stop)) {
        clients.emplace_back(
            [this, stop, client = Descriptor(accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC))] {
                serve(client, stop);
            });
    }
}

// The browser writes each message whole, and on loopback it arrives so.
void ProxyServer::serve(const Descriptor& client, const std::stop_token& stop) {
    std::string request = receive(client, stop);
    if (request.empty()) return;
    if (request[0] == '\5') {
        transmit(client, "\5\0"sv);
        const std::string wish = receive(client, stop);
        if (wish.size() < 5) return;
        note("SOCKS " + wish.substr(5, static_cast<unsigned char>(wish[4])));
        transmit(client, "\5\0\0\1\0\0\0\0\0\0"sv);
        request.clear();
    } else {
        note(request.substr(0, request.find("\r\n")));
        if (!login_.empty() && !contains(request, "\r\nProxy-Authorization: Basic " + to_base64(login_) + "\r\n")) {
            transmit(client,
                     "HTTP/1.1 407 Who is it\r\nProxy-Authenticate: Basic realm=proxy\r\nContent-Length: 0\r\n"
                     "Connection: close\r\n\r\n");
            shutdown(client.number(), SHUT_WR);
            return;
        }
        const bool is_tunnel = request.starts_with("CONNECT");
        if (is_tunnel) transmit(client, "HTTP/1.1 200 OK\r\n\r\n");
        request = is_tunnel ? "" : forwarded(request);
    }

    const Descriptor site = new_socket();
    const sockaddr_in address = loopback(site_port_);
    if (connect(site.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return;
    transmit(site, request);
    const std::jthread answers([&] { pump(site, client, stop); });
    pump(client, site, stop);
}

}  // namespace browser_agent::testing
