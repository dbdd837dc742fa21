#include "vision/video/pointer_track.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace browser_agent {
namespace {

// The part of a glide that is spent at its end, so that the eye finds the target before the click changes it.
constexpr double resting_share = 0.25;

double ratio(Duration part, Duration whole) {
    return std::chrono::duration<double>(part) / whole;
}

}  // namespace

void PointerTrack::add(Duration time, ViewPoint at, bool is_press) {
    stops_.push_back({time, at});
    if (is_press) presses_.push_back({time, at});
}

PointerPose PointerTrack::advance_to(Duration time) {
    while (stops_.size() > 1 && stops_[1].time <= time) stops_.pop_front();
    while (!presses_.empty() && presses_.front().time + ripple_life <= time) presses_.pop_front();

    PointerPose pose{stops_[0].at};
    if (stops_.size() > 1) {
        const Stop& next = stops_[1];
        const Duration departure = std::max(stops_[0].time, next.time - longest_glide);
        if (time > departure) {
            const double gone = std::min(1.0, ratio(time - departure, next.time - departure) / (1 - resting_share));
            const double eased = gone * gone * (3 - 2 * gone);
            pose.at = {std::lerp(pose.at.x, next.at.x, eased), std::lerp(pose.at.y, next.at.y, eased)};
        }
    }
    for (const Stop& press : presses_) {
        if (press.time <= time) pose.ripples.push_back({press.at, ratio(time - press.time, ripple_life)});
    }
    return pose;
}

}  // namespace browser_agent
