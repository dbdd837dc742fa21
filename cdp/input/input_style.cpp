#include "cdp/input/input_style.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace browser_agent {
namespace {

class DirectStyle final : public InputStyle {
public:
    [[nodiscard]] bool travels() const override { return false; }
    ViewPoint resting_place(Size /*viewport*/) override { return {}; }
    std::vector<ViewPoint> path(ViewPoint /*from*/, ViewPoint to, Size /*viewport*/) override { return {to}; }
    ViewPoint near(ViewPoint point) override { return point; }
    std::vector<double> notches(double /*distance*/) override { return {1}; }
    Duration pause_for(Pause /*moment*/) override { return 0ms; }
};

constexpr double pixels_in_a_notch = 100;
constexpr double most_notches = 30;
// Of the time from one key to the next.
constexpr double held_share = 0.45;

// The profile of least jerk, which is how an arm reaches: slow, quick, slow.
double eased(double time) {
    return time * time * time * (10 + time * (6 * time - 15));
}

double bezier(double start, double first, double second, double end, double share) {
    const double rest = 1 - share;
    return rest * rest * (rest * start + 3 * share * first) + share * share * (3 * rest * second + share * end);
}

class HumanStyle final : public InputStyle {
public:
    HumanStyle(const HumanManner& manner, std::uint32_t seed) : manner_(manner), random_(seed) {}

    [[nodiscard]] bool travels() const override { return manner_.mouse_movement; }

    ViewPoint resting_place(Size viewport) override {
        return {std::round(viewport.width * between(0.3, 0.7)), std::round(viewport.height * between(0.3, 0.7))};
    }

    std::vector<ViewPoint> path(ViewPoint from, ViewPoint to, Size viewport) override {
        const double distance = std::hypot(to.x - from.x, to.y - from.y);
        if (!travels() || distance < 2) return {to};
        // Both control points lie on one side, since a wrist swings in an arc.
        const double side = between(0, 1) < 0.5 ? -1 : 1;
        const auto control = [&](double least_along, double most_along) {
            const double along = between(least_along, most_along);
            const double aside = side * between(0.05, 0.2);
            return ViewPoint{std::lerp(from.x, to.x, along) + (from.y - to.y) * aside,
                             std::lerp(from.y, to.y, along) + (to.x - from.x) * aside};
        };
        const ViewPoint first = control(0.2, 0.4);
        const ViewPoint second = control(0.6, 0.8);
        // Fitts's law: the time grows with the logarithm of the distance.
        const int moves = static_cast<int>(std::log2(1 + distance / 10) * between(4, 5)) + 2;

        std::vector<ViewPoint> points;
        for (int move = 1; move < moves; ++move) {
            const double share = eased(static_cast<double>(move) / moves);
            points.push_back(
                {std::clamp(std::round(bezier(from.x, first.x, second.x, to.x, share)), 0.0, viewport.width - 1.0),
                 std::clamp(std::round(bezier(from.y, first.y, second.y, to.y, share)), 0.0, viewport.height - 1.0)});
        }
        points.push_back(to);
        return points;
    }

    ViewPoint near(ViewPoint point) override {
        const double angle = between(0, 2 * std::numbers::pi);
        const double reach = manner_.click_jitter * std::sqrt(between(0, 1));
        return {point.x + std::round(reach * std::cos(angle)), point.y + std::round(reach * std::sin(angle))};
    }

    std::vector<double> notches(double distance) override {
        const double count = std::clamp(std::round(distance / pixels_in_a_notch), 1.0, most_notches);
        std::vector<double> shares(static_cast<std::size_t>(count), 1 / count);
        return shares;
    }

    Duration pause_for(Pause moment) override {
        switch (moment) {
            case Pause::BeforeAction: return within(manner_.action_delay);
            case Pause::BetweenMoves: return within({4ms, 12ms});
            case Pause::BeforePress: return within({40ms, 140ms});
            case Pause::ButtonHeld: return within({50ms, 110ms});
            case Pause::KeyHeld: return within(manner_.typing_delay, held_share);
            case Pause::AfterKey: return within(manner_.typing_delay, 1 - held_share);
            case Pause::AfterNotch: return within({20ms, 70ms});
        }
        return 0ms;
    }

private:
    // The standard's distributions differ between libraries, and a seed should mean the same everywhere.
    double between(double least, double most) {
        return std::lerp(least, most, static_cast<double>(random_()) / std::mt19937::max());
    }

    Duration within(DelayRange range, double share = 1) {
        return Duration(std::llround(
            share * between(static_cast<double>(range.shortest.count()), static_cast<double>(range.longest.count()))));
    }

    HumanManner manner_;
    std::mt19937 random_;
};

}  // namespace

std::unique_ptr<InputStyle> make_input_style(const Options& options) {
    if (!options.humanize) return std::make_unique<DirectStyle>();
    return std::make_unique<HumanStyle>(*options.humanize, options.seed.value_or(std::random_device()()));
}

}  // namespace browser_agent
