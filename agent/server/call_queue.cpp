#include "agent/server/call_queue.h"

#include <algorithm>
#include <utility>

namespace browser_agent {

CallQueue::Ticket::Ticket(CallQueue& queue, std::string connection) : queue_(queue) {
    const std::scoped_lock lock(queue_.mutex_);
    place_ = queue_.line_.insert(queue_.line_.end(), std::move(connection));
}

void CallQueue::Ticket::wait(const Progress& progress) const {
    if (!place_) return;
    const auto place = *place_;
    const auto is_in_the_way = [&](const std::string& other) {
        return other == *place || other.empty() || place->empty();
    };
    std::unique_lock lock(queue_.mutex_);
    queue_.changed_.wait_until(lock, progress.stop_token(), progress.deadline(),
                               [&] { return std::none_of(queue_.line_.begin(), place, is_in_the_way); });
    progress.check();
}

void CallQueue::Ticket::narrow_to(std::string connection) {
    const std::scoped_lock lock(queue_.mutex_);
    *place_.value() = std::move(connection);
    queue_.changed_.notify_all();
}

void CallQueue::Ticket::leave() {
    if (!place_) return;
    const std::scoped_lock lock(queue_.mutex_);
    queue_.line_.erase(*std::exchange(place_, std::nullopt));
    queue_.changed_.notify_all();
}

}  // namespace browser_agent
