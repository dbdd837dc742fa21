// Whether a failed call is made again, and after how long.
#pragma once

#include <cstdint>
#include <optional>

#include "vision/models/fault.h"

namespace browser_agent {

// Whether another model would take over from one that is given up.
enum class Fallback : std::uint8_t { None, Ready };

// Counts the attempts at one question.
class Retries {
public:
    explicit Retries(Fallback fallback) : fallback_(fallback) {}

    // The wait before the next attempt, or nothing if there is to be none.
    [[nodiscard]] std::optional<Duration> after(const Fault& fault, bool server_has_answered);

private:
    [[nodiscard]] std::optional<Duration> after_rate_limit(std::optional<Duration> requested);

    Fallback fallback_;
    int faults_ = 0;
    int rate_limits_ = 0;
    Duration waited_for_limits_ = 0ms;
};

}  // namespace browser_agent
