// A deadline and a stop token, passed to everything that waits. Deadlines only shrink.
#pragma once

#include <algorithm>
#include <chrono>
#include <stop_token>

namespace browser_agent {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::milliseconds;
using namespace std::chrono_literals;

[[nodiscard]] inline Duration elapsed_since(Clock::time_point start) {
    return std::chrono::duration_cast<Duration>(Clock::now() - start);
}

class Progress {
public:
    explicit Progress(Duration limit, std::stop_token stop = {})
        : deadline_(Clock::now() + limit), stop_(std::move(stop)) {}

    [[nodiscard]] Progress until(Clock::time_point deadline) const {
        Progress narrower = *this;
        narrower.deadline_ = std::min(deadline_, deadline);
        return narrower;
    }
    [[nodiscard]] Progress within(Duration limit) const { return until(Clock::now() + limit); }

    [[nodiscard]] Clock::time_point deadline() const { return deadline_; }
    [[nodiscard]] const std::stop_token& stop_token() const { return stop_; }
    [[nodiscard]] bool expired() const { return Clock::now() >= deadline_; }
    [[nodiscard]] Duration remaining() const;

    // Throws Interrupted after a stop request.
    void check_stop() const;
    // As check_stop, and throws Timeout past the deadline.
    void check() const;
    // For waits that are the point, such as a back-off. Ends early by throwing, as check does.
    void pause(Duration length) const;

private:
    Clock::time_point deadline_;
    std::stop_token stop_;
};

class Error;

// For a handler that can do without what failed: throws if the run cannot go on, or if its own time is up.
void rethrow_if_fatal(const Error& error, const Progress& progress);

}  // namespace browser_agent
