#include "agent/actions/input/aim.h"

#include <array>
#include <cmath>
#include <vector>

#include "agent/actions/input/human_approach.h"
#include "base/json/strict_json.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr int most_tries = 3;
constexpr Duration frame_time = 16ms;

Error covered(const Target& target, const Json& obstacle) {
    if (obstacle.is_null())
        return {Code::NotActionable, "{} is hidden, or cannot be scrolled into view.", target.summary};
    return {Code::NotActionable, "{} is covered by {}.", target.summary, summary_of(obstacle)};
}

Error disabled(const Target& target) {
    return {Code::NotActionable, "{} is disabled.", target.summary};
}

struct Sighting {
    std::optional<ViewPoint> point;
    Json obstacle;
    bool is_hidden = false;
    bool is_disabled = false;
    bool obstacle_is_hovered = false;
};

// Hit-tests in the element's own document, then in each one around it.
Sighting sight(const Target& target, const Json& alignment, Purpose purpose, const Progress& progress) {
    constexpr std::array purposes{"press", "pick up", "drop"};
    const Element& element = target.element.value();
    const Json aimed =
        element.call("aim", {alignment, purposes.at(static_cast<std::size_t>(purpose)), target.phrase}, progress);
    if (aimed.is_null()) return {.is_hidden = true};
    Sighting sighting;
    read_member(aimed, "obstacle", sighting.obstacle);
    read_member(aimed, "disabled", sighting.is_disabled);
    read_member(aimed, "obstacleIsHovered", sighting.obstacle_is_hovered);
    const Placement placement(element.world, progress);
    const auto points = view_points(required_member<Json>(aimed, "points"), placement.transform());
    const auto obstacles = placement.obstacles(points, progress);
    for (std::size_t i = 0; i < points.size() && !sighting.point; ++i) {
        sighting.obstacle = obstacles[i];
        if (obstacles[i].is_null()) sighting.point = points[i];
    }
    return sighting;
}

// Closes the menus and tooltips that only the pointer keeps open.
void withdraw_pointer(ActionScope& scope) {
    scope.uncommitted_input().follow({{-1, -1}});
    scope.settle();
}

bool is_within_reach(ActionScope& scope, const Target& target) {
    const auto aimed = target.element.value().try_call("aim", {nullptr, "press", ""}, scope.progress);
    return aimed && !aimed->is_null();
}

// What went wrong with a click, as click_guard.js tells it.
struct Mishap {
    enum class Kind : std::uint8_t {
        Swallowed,  // It would have reached the obstacle, and reached nothing.
        Missed,     // The browser gave it to the document around the target's frame, and it reached nothing.
        Taken,      // A frame came up over the target, and got it.
        Pushed,     // Something else moved or replaced the target between press and release.
        Slipped,    // The target moved at the press.
    };
    Kind kind = Kind::Swallowed;
    Json obstacle;
};

Mishap mishap_in(const Json& verdict) {
    using enum Mishap::Kind;
    const auto fate = required_member<std::string>(verdict, "fate");
    return {fate == "swallowed" ? Swallowed
            : fate == "missed"  ? Missed
            : fate == "taken"   ? Taken
            : fate == "pushed"  ? Pushed
                                : Slipped,
            required_member<Json>(verdict, "obstacle")};
}

// Only there can the browser give a click to the wrong document.
bool is_in_other_process(const Target& target) {
    return target.element && target.element->world.frame().process != target.element->world.tab()->main_frame().process;
}

// Clicks, unless the page has put something else there by now. For a point that was named, only its frame is checked.
std::optional<Mishap> guarded_click(ActionScope& scope, const Target& target, ViewPoint point, const Click& click) {
    const Element& element = target.element.value();
    const Placement placement(element.world, scope.progress);
    std::vector<Placement::Owner> guarded;
    if (!target.point) guarded.push_back({element, placement.transform()});
    guarded.insert(guarded.end(), placement.owners().begin(), placement.owners().end());
    const auto release_guards = [&] {
        std::vector<PendingCall> verdicts;
        for (const auto& each : guarded) verdicts.push_back(each.element.world.start("releaseGuard"));
        return verdicts;
    };
    try {
        for (const auto& each : guarded)
            each.element.call("guardClick", World::Arguments(1, frame_pairs({point}, each.transform).at(0)),
                              scope.progress);
        scope.input().click(point, click);
    } catch (const Error&) {
        release_guards();  // Left in place, a guard would swallow later clicks, a person's too.
        throw;
    }
    try {
        std::size_t unreached = 0;
        for (const PendingCall& verdict : release_guards()) {
            const Json told = element.world.finish(verdict, scope.progress);
            if (told == "unreached") {
                ++unreached;
            } else if (!told.is_null()) {
                return mishap_in(told);
            }
        }
        if (!target.point && unreached == guarded.size() && is_input_blocked(scope.tab(), scope.progress)) {
            throw Error(Code::NotActionable,
                        "The click did not reach the page. The browser is showing a prompt of its own, which only a "
                        "person can answer. A new tab is free of it.");
        }
    } catch (const Error& error) {
        // A click that brings a navigation or a dialog was not swallowed.
        if (error.code() != Code::PageChanged) throw;
    }
    return std::nullopt;
}

}  // namespace

ViewPoint aim_at(ActionScope& scope, const Target& target, IfDisabled if_disabled, Purpose purpose) {
    const bool refuses_disabled = if_disabled == IfDisabled::Refuse;
    if (target.point && refuses_disabled && target.state.is_disabled) throw disabled(target);
    if (target.point) return *target.point;
    const Element& element = target.element.value();
    turn_wheel_toward(scope, element);
    Json obstacle;
    bool obstacle_is_hovered = false;
    // Where it is, and then other scroll positions, to get out from under sticky bars.
    for (const Json& alignment : std::array<Json, 4>{nullptr, "center", "end", "start"}) {
        const Sighting sighting = sight(target, alignment, purpose, scope.progress);
        if (sighting.is_disabled && refuses_disabled) throw disabled(target);
        if (sighting.point) return *sighting.point;
        if (sighting.is_hidden) break;
        if (!sighting.obstacle.is_null()) obstacle = sighting.obstacle;
        obstacle_is_hovered = obstacle_is_hovered || sighting.obstacle_is_hovered;
    }
    if (obstacle_is_hovered) {
        withdraw_pointer(scope);
        if (const auto point = sight(target, "center", purpose, scope.progress).point) return *point;
    }
    throw covered(target, obstacle);
}

std::optional<ViewPoint> point_in_view(ActionScope& scope, const Target& target, Purpose purpose) {
    return target.point ? target.point : sight(target, nullptr, purpose, scope.progress).point;
}

bool has_moved_from(ActionScope& scope, const Target& target, ViewPoint point) {
    if (target.point) return false;
    const Element& element = target.element.value();
    try {
        const Json local = frame_pairs({point}, Placement(element.world, scope.progress).transform()).at(0);
        return element.call("liesAt", World::Arguments(1, local), scope.progress) != true;
    } catch (const Error& error) {
        if (error.code() != Code::StaleElement && error.code() != Code::PageChanged) throw;
        return false;
    }
}

ViewPoint move_onto(ActionScope& scope, const Target& target, IfDisabled if_disabled, Purpose purpose) {
    for (int attempt = 0; attempt < most_tries; ++attempt) {
        ViewPoint point = aim_at(scope, target, if_disabled, purpose);
        if (!target.point) point = approach(scope, target.element.value(), point);
        scope.uncommitted_input().move(point);
        if (!has_moved_from(scope, target, point)) return point;
        // One that hides at the pointer has answered it too.
        if (sight(target, nullptr, purpose, scope.progress).is_hidden) return point;
        scope.settle();
    }
    throw Error(Code::NotActionable, "{} keeps moving away from the pointer.", target.summary);
}

bool stay_on(ActionScope& scope, const Target& target, Duration length) {
    Input input = scope.input();
    try {
        for (const auto start = Clock::now(); elapsed_since(start) < length; scope.progress.pause(frame_time)) {
            const auto point = point_in_view(scope, target);
            if (!point) return false;
            // A page that waits for the pointer to rest would start again at each move.
            const ViewPoint now = input.pointer();
            if (std::hypot(point->x - now.x, point->y - now.y) >= 1) input.follow({*point});
        }
    } catch (const Error& error) {
        if (error.code() != Code::StaleElement && error.code() != Code::PageChanged) throw;
        return false;
    }
    return true;
}

std::optional<StateAfterClick> state_after_click(const Element& element, const Progress& progress) {
    const auto json = element.try_call("afterClick", {}, progress);
    if (!json) return std::nullopt;
    return StateAfterClick{required_member<std::optional<bool>>(*json, "checked"),
                           required_member<bool>(*json, "isOpenSelect")};
}

Landing click_on(ActionScope& scope, const Target& target, const Click& click) {
    Mishap last;
    // A further try meets the page as the pointer's arrival left it.
    for (int attempt = 0; attempt < most_tries; ++attempt) {
        const ViewPoint point = aim_at(scope, target, IfDisabled::Refuse);
        if (target.point && !is_in_other_process(target)) {
            scope.input().click(point, click);
            return Landing::Clicked;
        }
        const bool had_sent_input = scope.outcome.sent_input;
        const ViewPoint reached = target.point ? point : approach(scope, target.element.value(), point);
        const auto mishap = guarded_click(scope, target, reached, click);
        if (!mishap) return Landing::Clicked;
        last = *mishap;
        if (last.kind == Mishap::Kind::Slipped) return Landing::Pressed;
        if (last.kind == Mishap::Kind::Taken) {
            throw Error(Code::NotActionable, "{} came up over {} and took the click.", summary_of(last.obstacle),
                        target.summary);
        }
        if (last.kind != Mishap::Kind::Pushed) scope.outcome.sent_input = had_sent_input;
        scope.settle();
        // A list that closes as its field loses the focus is gone for good, and may have taken the press.
        if (last.kind == Mishap::Kind::Pushed && !is_within_reach(scope, target)) return Landing::Pressed;
    }
    if (last.kind == Mishap::Kind::Swallowed) throw covered(target, last.obstacle);
    if (last.kind == Mishap::Kind::Missed) {
        throw Error(Code::NotActionable,
                    "The click did not reach {}. A frame of another site gets none where the browser's window is too "
                    "small to show it. Scroll it toward the top left, or have the window enlarged.",
                    target.summary);
    }
    throw Error(Code::NotActionable, "{} keeps moving away from the pointer.", target.summary);
}

}  // namespace browser_agent
