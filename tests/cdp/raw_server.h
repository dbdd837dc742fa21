// A server that writes bytes as a test says, for half an answer and for WebSockets.
#pragma once

#include <netinet/in.h>
#include <openssl/sha.h>
#include <sys/socket.h>

#include <array>
#include <condition_variable>
#include <functional>
#include <string>
#include <thread>

#include "base/os/descriptor.h"
#include "base/progress.h"
#include "base/text.h"

namespace browser_agent::testing {

struct RawPeer {
    // Empty once the browser has hung up.
    [[nodiscard]] std::string read() const {
        std::string bytes(65'536, 0);
        bytes.resize(std::max<ssize_t>(0, recv(socket, bytes.data(), bytes.size(), 0)));
        return bytes;
    }
    void write(std::string_view bytes) const { send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL); }
    // Cut short when the server closes.
    void pause(Duration length) const {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, closing, length, [] { return false; });
    }

    void write_head(const std::string& headers) const {
        write("HTTP/1.1 200 OK\r\nAccess-Control-Allow-Origin: *\r\nCache-Control: no-store\r\n" + headers +
              "\r\n\r\n");
    }
    void accept_websocket() const {
        constexpr std::string_view name = "Sec-WebSocket-Key: ";
        const std::string key =
            request.substr(request.find(name) + name.size(), 24) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
        std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
        SHA1(reinterpret_cast<const unsigned char*>(key.data()), key.size(), digest.data());
        write(
            "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: " +
            to_base64(std::string(digest.begin(), digest.end())) + "\r\n\r\n");
    }
    // Of under 126 bytes.
    void write_message(const std::string& text) const {
        write(std::string{'\x81', static_cast<char>(text.size())} + text);
    }

    int socket = -1;
    std::stop_token closing;
    std::string request;
};

// Serves one connection at a time, and hangs up when `serve` returns.
class RawServer {
public:
    explicit RawServer(std::function<void(const RawPeer&)> serve) {
        auto* generic = reinterpret_cast<sockaddr*>(&address_);
        socklen_t size = sizeof address_;
        if (bind(listener_.number(), generic, size) != 0 || listen(listener_.number(), SOMAXCONN) != 0)
            throw std::runtime_error("The raw server cannot listen.");
        getsockname(listener_.number(), generic, &size);
        thread_ = std::jthread([this, serve = std::move(serve)](const std::stop_token& closing) {
            while (!closing.stop_requested()) {
                const Descriptor connection(accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC));
                const std::stop_callback hang_up(closing, [&] { shutdown(connection.number(), SHUT_RDWR); });
                RawPeer peer{connection.number(), closing};
                peer.request = peer.read();
                if (!peer.request.empty()) serve(peer);
            }
        });
    }
    RawServer(const RawServer&) = delete;
    RawServer& operator=(const RawServer&) = delete;
    ~RawServer() {
        thread_.request_stop();
        shutdown(listener_.number(), SHUT_RDWR);
    }

    [[nodiscard]] std::string url(const std::string& scheme = "http") const {
        return scheme + "://127.0.0.1:" + std::to_string(ntohs(address_.sin_port)) + "/";
    }

private:
    Descriptor listener_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sockaddr_in address_{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    std::jthread thread_;
};

}  // namespace browser_agent::testing
