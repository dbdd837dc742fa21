#include "agent/actions/input/aim.h"

#include <array>
#include <cmath>
#include <vector>

#include "agent/actions/input/human_approach.h"
#include "base/json/strict_json.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr int most_clicks = 3;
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
Sighting sight(const Element& element, const Json& alignment, const Progress& progress) {
    const Json aimed = element.call("aim", {alignment}, progress);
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

// Clicks, unless the page has put something else there by now. Returns that, or null.
Json guarded_click(ActionScope& scope, const Element& element, ViewPoint point, const Click& click) {
    std::vector<Element> guarded{element};
    const Placement placement(element.world, scope.progress);
    for (const auto& owner : placement.owners()) guarded.push_back(owner.element);
    const auto release_guards = [&] {
        std::vector<PendingCall> verdicts;
        for (const Element& each : guarded) verdicts.push_back(each.world.start("releaseGuard"));
        return verdicts;
    };
    try {
        for (const Element& each : guarded) each.call("guardClick", {}, scope.progress);
        scope.input().click(point, click);
    } catch (const Error&) {
        release_guards();  // Left in place, a guard would swallow later clicks, a person's too.
        throw;
    }
    try {
        for (const PendingCall& verdict : release_guards()) {
            if (Json obstacle = element.world.finish(verdict, scope.progress); !obstacle.is_null()) return obstacle;
        }
    } catch (const Error& error) {
        // A click that brings a navigation or a dialog was not swallowed.
        if (error.code() != Code::PageChanged) throw;
    }
    return nullptr;
}

}  // namespace

ViewPoint aim_at(ActionScope& scope, const Target& target, IfDisabled if_disabled) {
    const bool refuses_disabled = if_disabled == IfDisabled::Refuse;
    if (target.point && refuses_disabled && target.state.is_disabled) throw disabled(target);
    if (target.point) return *target.point;
    const Element& element = target.element.value();
    turn_wheel_toward(scope, element);
    Json obstacle;
    bool obstacle_is_hovered = false;
    // Where it is, and then other scroll positions, to get out from under sticky bars.
    for (const Json& alignment : std::array<Json, 4>{nullptr, "center", "end", "start"}) {
        const Sighting sighting = sight(element, alignment, scope.progress);
        if (sighting.is_disabled && refuses_disabled) throw disabled(target);
        if (sighting.point) return *sighting.point;
        if (sighting.is_hidden) break;
        if (!sighting.obstacle.is_null()) obstacle = sighting.obstacle;
        obstacle_is_hovered = obstacle_is_hovered || sighting.obstacle_is_hovered;
    }
    if (obstacle_is_hovered) {
        withdraw_pointer(scope);
        if (const auto point = sight(element, "center", scope.progress).point) return *point;
    }
    throw covered(target, obstacle);
}

std::optional<ViewPoint> point_in_view(ActionScope& scope, const Target& target) {
    return target.point ? target.point : sight(target.element.value(), nullptr, scope.progress).point;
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

void click_on(ActionScope& scope, const Target& target, const Click& click) {
    const bool had_sent_input = scope.outcome.sent_input;
    Json obstacle;
    // A further try meets the page as the pointer's arrival left it.
    for (int attempt = 0; attempt < most_clicks; ++attempt) {
        const ViewPoint point = aim_at(scope, target, IfDisabled::Refuse);
        if (target.point) {
            scope.input().click(point, click);
            return;
        }
        const Element& element = target.element.value();
        obstacle = guarded_click(scope, element, approach(scope, element, point), click);
        if (obstacle.is_null()) return;
        scope.outcome.sent_input = had_sent_input;
        scope.settle();
    }
    throw covered(target, obstacle);
}

}  // namespace browser_agent
