#include "vision/models/back_off.h"

#include <random>

namespace browser_agent {
namespace {

Duration up_to_a_quarter_of(Duration length) {
    std::random_device source;
    return Duration(std::uniform_int_distribution<Duration::rep>(0, length.count() / 4)(source));
}

}  // namespace

void BackOff::hold(Duration delay) {
    const std::scoped_lock lock(mutex_);
    until_ = std::max(until_, Clock::now() + delay);
}

void BackOff::wait(const Progress& progress) const {
    while (true) {
        std::unique_lock lock(mutex_);
        const auto left = std::chrono::ceil<Duration>(until_ - Clock::now());
        lock.unlock();
        if (left <= 0ms) return;
        // Each caller adds its own jitter, so that they do not all return at once.
        progress.pause(left + up_to_a_quarter_of(std::min<Duration>(left, 8s)));
    }
}

}  // namespace browser_agent
