// A loopback HTTP and SOCKS5 proxy that takes every host to be one test server.
#pragma once

#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "base/os/descriptor.h"

namespace browser_agent::testing {

class ProxyServer {
public:
    // With a `login`, "user:password", HTTP clients must give it.
    explicit ProxyServer(int site_port, std::string login = "");

    [[nodiscard]] std::string url(std::string_view scheme = "http") const;
    // The first line of each HTTP request, or "SOCKS host".
    [[nodiscard]] std::vector<std::string> requests() const;
    // How many of them hold the text.
    [[nodiscard]] int count(std::string_view part) const;

private:
    void accept_clients(const std::stop_token& stop);
    void serve(const Descriptor& client, const std::stop_token& stop);
    void note(std::string request);

    int site_port_;
    std::string login_;
    Descriptor listener_;
    int port_ = 0;
    mutable std::mutex mutex_;
    std::vector<std::string> requests_;
    std::jthread thread_;
};

}  // namespace browser_agent::testing
