#include "vision/video/footage.h"

#include <doctest/doctest.h>

#include <string>

#include "tests/config/dice.h"

namespace browser_agent::testing {
namespace {

constexpr Size view{800, 600};

Shot shot_of(std::string bytes) {
    return {{.bytes = std::move(bytes)}};
}

}  // namespace

TEST_CASE("a caption comes up ahead of its decision, but not before the wait for it") {
    Footage footage(view, false);
    footage.begin_wait(1s);
    CHECK(footage.end_wait(9s) == 9s - Footage::caption_lead);
    footage.begin_wait(10s);
    CHECK(footage.end_wait(10100ms) == 10s);
    CHECK(footage.end_wait(11s) == 11s);
    CHECK(footage.position_of(11s) == 11s);
}

TEST_CASE("a cut keeps both ends of a wait, and what came meanwhile shows after it") {
    Footage footage(view, true);
    footage.begin_wait(1s);
    footage.add_shot(5s, shot_of("meanwhile"));
    CHECK(footage.position_of(8s) == 1500ms);
    footage.add_caption(footage.end_wait(9s), {"Step 1", "Go on"});
    CHECK(footage.position_of(9s) == 2200ms);

    const Moment before = footage.advance_to(1499ms);
    CHECK_FALSE((before.shot || before.caption));
    const Moment after = footage.advance_to(1500ms);
    CHECK(after.shot.value().picture.bytes == "meanwhile");
    CHECK(after.caption.value().text == "Go on");
}

TEST_CASE("whatever is cut, a caption comes up at the position that was given for it") {
    Dice dice(7);
    Footage footage(view, true);
    Duration time{};
    for (int step = 0; step < 300; ++step) {
        footage.begin_wait(time += Duration(2 + dice.below(2000)));
        const Duration told = footage.end_wait(time += Duration(dice.below(4000)));
        footage.add_caption(told, {"", std::to_string(step)});
        const Duration position = footage.position_of(told);
        REQUIRE_FALSE(footage.advance_to(position - 1ms).caption);
        REQUIRE(footage.advance_to(position).caption.value().text == std::to_string(step));
    }
}

TEST_CASE("shots that are not rendered in time are given up, the oldest first") {
    Footage footage(view, false);
    for (int second = 0; second < 10; ++second)
        footage.add_shot(second * 1s, shot_of(std::string(Footage::most_waiting_bytes / 4, 'x')));
    CHECK_FALSE(footage.advance_to(5s).shot);
    CHECK(footage.advance_to(6s).shot);
}

TEST_CASE("the pointer glides to a click, is there before it, and leaves a ripple that fades") {
    PointerTrack track({0, 0});
    track.add(5s, {100, 200}, true);
    CHECK(track.advance_to(5s - PointerTrack::longest_glide).at.x == 0);
    const ViewPoint midway = track.advance_to(4625ms).at;
    CHECK(midway.x == doctest::Approx(50));
    CHECK(midway.y == doctest::Approx(100));
    const PointerPose arrived = track.advance_to(4900ms);
    CHECK(arrived.at.x == 100);
    CHECK(arrived.ripples.empty());
    CHECK(track.advance_to(5s + PointerTrack::ripple_life / 2).ripples.at(0).age == doctest::Approx(0.5));
    CHECK(track.advance_to(5s + PointerTrack::ripple_life).ripples.empty());
}

}  // namespace browser_agent::testing
