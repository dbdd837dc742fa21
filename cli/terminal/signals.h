// Turns the first SIGINT, SIGTERM or SIGHUP into a stop request. A second one ends the program at once.
#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

namespace browser_agent {

// Must be made before any other thread, since threads inherit which signals are blocked.
class Signals {
public:
    Signals();
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals();

    [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }
    // 128 plus the signal, or 0 if none came.
    [[nodiscard]] int exit_status() const { return exit_status_; }

private:
    std::stop_source stop_;
    std::atomic<int> exit_status_ = 0;
    std::jthread thread_;
};

}  // namespace browser_agent
