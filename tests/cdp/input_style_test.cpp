#include "cdp/input/input_style.h"

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>
#include <random>

namespace browser_agent::testing {
namespace {

constexpr Size viewport{1280, 720};

std::unique_ptr<InputStyle> human_style(std::uint32_t seed, const HumanManner& manner = {}) {
    Options options;
    options.humanize = manner;
    options.seed = seed;
    return make_input_style(options);
}

double distance(ViewPoint a, ViewPoint b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

std::vector<double> trace(InputStyle& style) {
    std::vector<double> numbers;
    for (const ViewPoint point : style.path({10, 10}, {900, 500}, viewport))
        numbers.insert(numbers.end(), {point.x, point.y});
    numbers.push_back(static_cast<double>(style.pause_for(Pause::BeforeAction).count()));
    return numbers;
}

}  // namespace

TEST_CASE("a human path stays in view, is slowest at its ends, and arrives") {
    std::mt19937 random(1);
    const auto anywhere = [&] {
        return ViewPoint{static_cast<double>(random() % viewport.width),
                         static_cast<double>(random() % viewport.height)};
    };
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        const ViewPoint from = anywhere();
        const ViewPoint to = anywhere();
        const auto path = human_style(seed)->path(from, to, viewport);
        CHECK(distance(path.back(), to) == 0);
        CHECK(std::ranges::all_of(path, [](ViewPoint point) {
            return point.x >= 0 && point.y >= 0 && point.x < viewport.width && point.y < viewport.height;
        }));
        if (distance(from, to) < 200) continue;
        const double fastest = distance(path[path.size() / 2], path[path.size() / 2 - 1]);
        CHECK(distance(from, path.front()) < fastest / 3);
        CHECK(distance(path[path.size() - 2], to) < fastest / 3);
    }
}

TEST_CASE("a seed repeats a style, and another seed does not") {
    CHECK(trace(*human_style(7)) == trace(*human_style(7)));
    CHECK(trace(*human_style(7)) != trace(*human_style(8)));
}

TEST_CASE("a human style keeps to its delays, its jitter and the distance to scroll") {
    const auto style = human_style(3, {.typing_delay = {100ms, 200ms}, .click_jitter = 5});
    for (int turn = 1; turn < 300; ++turn) {
        const Duration keystroke = style->pause_for(Pause::KeyHeld) + style->pause_for(Pause::AfterKey);
        CHECK(keystroke >= 100ms);
        CHECK(keystroke <= 200ms);
        CHECK(distance(style->near({50, 50}), {50, 50}) < 6);
        const auto shares = style->notches(turn * 37);
        CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) == doctest::Approx(1));
    }
}

TEST_CASE("without mouseMovement the pointer jumps") {
    CHECK(human_style(1, {.mouse_movement = false})->path({0, 0}, {500, 500}, viewport).size() == 1);
}

}  // namespace browser_agent::testing
