#include "vision/video/footage.h"

#include <algorithm>
#include <utility>

namespace browser_agent {

Footage::Footage(Size size, bool cuts_waits)
    : cuts_waits_(cuts_waits), pointer_({size.width / 2.0, size.height / 2.0}) {}

void Footage::add_shot(Duration time, Shot shot) {
    const std::scoped_lock lock(mutex_);
    waiting_bytes_ += shot.picture.bytes.size();
    shots_.push_back({time, std::move(shot)});
    while (waiting_bytes_ > most_waiting_bytes && shots_.size() > 1) take_oldest_shot();
}

void Footage::add_pointer(Duration time, ViewPoint at, bool is_press) {
    const std::scoped_lock lock(mutex_);
    pointer_.add(time, at, is_press);
}

void Footage::add_caption(Duration time, Caption caption) {
    const std::scoped_lock lock(mutex_);
    captions_.push_back({time, std::move(caption)});
}

void Footage::begin_wait(Duration time) {
    const std::scoped_lock lock(mutex_);
    waiting_since_ = time;
}

Duration Footage::end_wait(Duration time) {
    const std::scoped_lock lock(mutex_);
    const Duration since = std::exchange(waiting_since_, std::nullopt).value_or(time);
    const Cut cut{since + kept_after_action, time - caption_lead};
    if (cuts_waits_ && cut.from < cut.to) cuts_.push_back(cut);
    return std::max(since, cut.to);
}

Duration Footage::position_of(Duration time) const {
    const std::scoped_lock lock(mutex_);
    if (cuts_waits_ && waiting_since_) time = std::min(time, *waiting_since_ + kept_after_action);
    Duration position = time;
    for (const Cut& cut : cuts_) position -= std::clamp(time, cut.from, cut.to) - cut.from;
    return position;
}

Moment Footage::advance_to(Duration position) {
    const std::scoped_lock lock(mutex_);
    Duration time = position;
    for (const Cut& cut : cuts_) {
        if (time >= cut.from) time += cut.to - cut.from;
    }
    Moment moment{.pointer = pointer_.advance_to(time)};
    while (!shots_.empty() && shots_.front().time <= time) moment.shot = take_oldest_shot();
    for (; !captions_.empty() && captions_.front().time <= time; captions_.pop_front())
        moment.caption = std::move(captions_.front().value);
    return moment;
}

Shot Footage::take_oldest_shot() {
    Shot shot = std::move(shots_.front().value);
    shots_.pop_front();
    waiting_bytes_ -= shot.picture.bytes.size();
    return shot;
}

}  // namespace browser_agent
