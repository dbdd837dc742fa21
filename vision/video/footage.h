// What has been filmed and not yet encoded: pictures, the pointer and captions, each with its time, and the cuts.
//
// A time is counted from the start of the recording. A position is a time in the video, which lacks what was cut.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/progress.h"
#include "vision/capture/screenshot.h"
#include "vision/video/pointer_track.h"

namespace browser_agent {

struct Caption {
    enum class Tone : std::uint8_t { Neutral, Success, Failure };

    std::string label;  // A word or two, such as "Step 3".
    std::string text;
    Tone tone = Tone::Neutral;
};

// The shot and the caption are there only if they are new.
struct Moment {
    std::optional<Shot> shot;
    std::optional<Caption> caption;
    PointerPose pointer;
};

// Every member may be called from any thread.
class Footage {
public:
    // How long before a decision its caption comes up, so that it is read while the pointer travels.
    static constexpr Duration caption_lead = 700ms;
    // What is kept of the start of a wait that is cut, to show what the last action did.
    static constexpr Duration kept_after_action = 500ms;
    // Past this, the oldest shots are given up.
    static constexpr std::size_t most_waiting_bytes = std::size_t{8} << 20;

    Footage(Size size, bool cuts_waits);

    void add_shot(Duration time, Shot shot);
    void add_pointer(Duration time, ViewPoint at, bool is_press);
    void add_caption(Duration time, Caption caption);

    void begin_wait(Duration time);
    // Returns the time at which to tell what was waited for: a little earlier, but not before the wait began.
    Duration end_wait(Duration time);

    [[nodiscard]] Duration position_of(Duration time) const;
    // Positions rise, and lie before a wait that is being cut.
    [[nodiscard]] Moment advance_to(Duration position);

private:
    template <typename Value>
    struct Timed {
        Duration time;
        Value value;
    };
    struct Cut {
        Duration from;
        Duration to;
    };

    Shot take_oldest_shot();

    mutable std::mutex mutex_;
    bool cuts_waits_;
    std::deque<Timed<Shot>> shots_;
    std::size_t waiting_bytes_ = 0;
    std::deque<Timed<Caption>> captions_;
    PointerTrack pointer_;
    std::optional<Duration> waiting_since_;
    std::vector<Cut> cuts_;
};

}  // namespace browser_agent
