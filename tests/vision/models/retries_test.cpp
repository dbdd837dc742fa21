#include "vision/models/retries.h"

#include <doctest/doctest.h>

#include <numeric>
#include <vector>

namespace browser_agent {
namespace {

std::vector<Duration> delays_for(const Fault& fault, Fallback fallback) {
    Retries retries(fallback);
    std::vector<Duration> delays;
    while (const auto delay = retries.after(fault, true)) delays.push_back(*delay);
    return delays;
}

Duration sum_of(const std::vector<Duration>& delays) {
    return std::accumulate(delays.begin(), delays.end(), 0ms);
}

TEST_CASE("retries: a rate limit is waited out for five minutes, whatever the server asks") {
    for (const std::optional<Duration> requested : {std::optional<Duration>(), {0s}, {1s}, {45s}, {5min}}) {
        const auto delays = delays_for({FaultKind::RateLimited, "", requested}, Fallback::None);
        CHECK(sum_of(delays) >= 5min);
        CHECK(sum_of(delays) < 6min);
        CHECK(delays.size() < 30);
        for (const Duration delay : delays) CHECK(delay >= requested.value_or(0s));
    }
    CHECK(delays_for({FaultKind::RateLimited, "", 6min}, Fallback::None).empty());
}

TEST_CASE("retries: a fallback is not kept waiting") {
    CHECK(sum_of(delays_for({FaultKind::RateLimited}, Fallback::Ready)) == 15500ms);
    CHECK(sum_of(delays_for({FaultKind::RateLimited, "", 30s}, Fallback::Ready)) == 1min);
    CHECK(delays_for({FaultKind::RateLimited, "", 2min}, Fallback::Ready).empty());
}

TEST_CASE("retries: a rate limit does not use up those for other faults") {
    Retries retries(Fallback::None);
    for (int count = 0; count < 10; ++count) CHECK(retries.after({FaultKind::RateLimited}, true));
    CHECK(retries.after({FaultKind::Passing}, true) == 500ms);
}

}  // namespace
}  // namespace browser_agent
