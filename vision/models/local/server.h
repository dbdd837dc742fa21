// llama.cpp's llama-server as a child process, on a loopback port and behind a random key.
#pragma once

#include <mutex>
#include <thread>

#include "base/os/subprocess.h"
#include "vision/models/local/weights.h"

namespace browser_agent {

// Throws ModelUnavailable, saying how to install it.
[[nodiscard]] std::filesystem::path find_llama_server(const Environment& environment);

// The server ends with this object, or with this process however that ends.
class LocalServer {
public:
    // Returns once the model is loaded.
    LocalServer(const std::filesystem::path& program, const Weights& weights, const Environment& environment,
                const Log& log, const Progress& progress);

    [[nodiscard]] std::string origin() const;
    [[nodiscard]] const std::string& api_key() const { return api_key_; }

    // Throws ModelUnavailable, with the server's last words, if it has ended.
    void check_running() const;

private:
    void keep(Command command, const std::stop_token& stop);

    int port_;
    std::string api_key_;
    mutable std::mutex mutex_;
    std::optional<std::string> ending_;
    // The kernel ties a child's life to the thread that started it, and the caller's thread may end first.
    std::jthread keeper_;
};

}  // namespace browser_agent
