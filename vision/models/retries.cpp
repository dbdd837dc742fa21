#include "vision/models/retries.h"

namespace browser_agent {
namespace {

constexpr int usual_retries = 5;
constexpr Duration longest_wait = 5min;
constexpr Duration longest_wait_with_fallback = 1min;

// From half a second to 16 seconds.
Duration doubling_delay(int earlier_retries) {
    return 500ms * (1 << std::min(earlier_retries, 5));
}

int retries_allowed(FaultKind kind, bool server_has_answered) {
    switch (kind) {
        case FaultKind::Passing: return usual_retries;
        case FaultKind::TimedOut: return 3;
        // A server that never answered is more likely a wrong address than an outage.
        case FaultKind::Unreachable: return server_has_answered ? usual_retries : 1;
        default: return 0;
    }
}

}  // namespace

std::optional<Duration> Retries::after(const Fault& fault, bool server_has_answered) {
    if (fault.retry_after > (fallback_ == Fallback::Ready ? longest_wait_with_fallback : longest_wait))
        return std::nullopt;
    if (fault.kind == FaultKind::RateLimited) return after_rate_limit(fault.retry_after);
    if (faults_ >= retries_allowed(fault.kind, server_has_answered)) return std::nullopt;
    const Duration own = doubling_delay(faults_++);
    return fault.retry_after.value_or(own);
}

// Allowances are counted by the minute, and a run that gives up may be halfway through an order.
std::optional<Duration> Retries::after_rate_limit(std::optional<Duration> requested) {
    const bool is_persistent = rate_limits_ >= usual_retries;
    const bool gives_up = fallback_ == Fallback::Ready
                              ? is_persistent || waited_for_limits_ >= longest_wait_with_fallback
                              : waited_for_limits_ >= longest_wait;
    if (gives_up) return std::nullopt;
    const Duration own = doubling_delay(rate_limits_++);
    // A server whose short waits have not helped is not to be hammered for minutes.
    const Duration delay = is_persistent ? std::max(own, requested.value_or(own)) : requested.value_or(own);
    waited_for_limits_ += delay;
    return delay;
}

}  // namespace browser_agent
