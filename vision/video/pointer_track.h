// Where a video shows the pointer. Input can jump from point to point; the video glides there in the time before.
#pragma once

#include <deque>
#include <vector>

#include "base/progress.h"
#include "cdp/geometry.h"

namespace browser_agent {

struct Ripple {
    ViewPoint centre;
    double age = 0;  // From 0 at the press to 1 when it has faded.
};

struct PointerPose {
    ViewPoint at;
    std::vector<Ripple> ripples;
};

class PointerTrack {
public:
    // The earliest that the pointer sets out before a move.
    static constexpr Duration longest_glide = 600ms;
    static constexpr Duration ripple_life = 560ms;

    explicit PointerTrack(ViewPoint start) : stops_{{0ms, start}} {}

    // Times rise, in both.
    void add(Duration time, ViewPoint at, bool is_press);
    // Forgets what no later time needs.
    [[nodiscard]] PointerPose advance_to(Duration time);

private:
    struct Stop {
        Duration time;
        ViewPoint at;
    };

    std::deque<Stop> stops_;  // Never empty.
    std::deque<Stop> presses_;
};

}  // namespace browser_agent
