// The way that input moves and the time that it takes: at once, or as a person's would. Input sends the events.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cdp/geometry.h"
#include "config/options.h"

namespace browser_agent {

// The moments at which input may take its time.
enum class Pause : std::uint8_t { BeforeAction, BetweenMoves, BeforePress, ButtonHeld, KeyHeld, AfterKey, AfterNotch };

class InputStyle {
public:
    virtual ~InputStyle() = default;

    // Whether it moves and scrolls by steps that the page can watch.
    [[nodiscard]] virtual bool travels() const = 0;
    // Where the pointer rests in a tab that it has not been in.
    [[nodiscard]] virtual ViewPoint resting_place(Size viewport) = 0;
    // The points to pass, inside the viewport. The last is `to`.
    [[nodiscard]] virtual std::vector<ViewPoint> path(ViewPoint from, ViewPoint to, Size viewport) = 0;
    // Where it would land when aiming at the point.
    [[nodiscard]] virtual ViewPoint near(ViewPoint point) = 0;
    // The shares of a turn of the wheel by this many pixels, which add up to 1.
    [[nodiscard]] virtual std::vector<double> notches(double distance) = 0;
    [[nodiscard]] virtual Duration pause_for(Pause moment) = 0;
};

// A human one with `humanize`, else a direct one.
[[nodiscard]] std::unique_ptr<InputStyle> make_input_style(const Options& options);

}  // namespace browser_agent
