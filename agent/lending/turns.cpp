#include "agent/lending/turns.h"

#include <algorithm>
#include <utility>

namespace browser_agent {

Turns::Turn::Turn(Turns& turns, std::string connection) : turns_(turns) {
    const std::scoped_lock lock(turns_.mutex_);
    place_ = turns_.line_.insert(turns_.line_.end(), std::move(connection));
}

void Turns::Turn::wait(const Progress& progress) const {
    if (!place_) return;
    const auto place = *place_;
    const auto is_in_the_way = [&](const std::string& other) {
        return other == *place || other.empty() || place->empty();
    };
    std::unique_lock lock(turns_.mutex_);
    turns_.changed_.wait_until(lock, progress.stop_token(), progress.deadline(),
                               [&] { return std::none_of(turns_.line_.begin(), place, is_in_the_way); });
    progress.check();
}

void Turns::Turn::narrow_to(std::string connection) {
    const std::scoped_lock lock(turns_.mutex_);
    *place_.value() = std::move(connection);
    turns_.changed_.notify_all();
}

void Turns::Turn::leave() {
    if (!place_) return;
    const std::scoped_lock lock(turns_.mutex_);
    turns_.line_.erase(*std::exchange(place_, std::nullopt));
    turns_.changed_.notify_all();
}

}  // namespace browser_agent
