#include "agent/actions/input/human_approach.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/json/strict_json.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

// Those of the points that a function of the page script accepts.
std::vector<ViewPoint> accepted(const Element& element, std::string_view test, const std::vector<ViewPoint>& points,
                                const Placement& placement, const Progress& progress) {
    const Json verdicts = element.call(test, {frame_pairs(points, placement.transform())}, progress);
    std::vector<ViewPoint> kept;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (verdicts.at(i) == true) kept.push_back(points[i]);
    }
    return kept;
}

std::optional<ViewPoint> first_uncovered(const std::vector<ViewPoint>& points, const Placement& placement,
                                         const Progress& progress) {
    const std::vector<Json> obstacles = placement.obstacles(points, progress);
    const auto free = std::ranges::find_if(obstacles, &Json::is_null);
    return free == obstacles.end() ? std::nullopt : std::optional(points[free - obstacles.begin()]);
}

}  // namespace

ViewPoint approach(ActionScope& scope, const Element& element, ViewPoint aimed) {
    if (!scope.resources.options.humanize) return aimed;
    const Progress& progress = scope.progress;
    const Placement placement(element.world, progress);

    const ViewPoint off = scope.input_style.near(aimed);
    std::vector<ViewPoint> ever_nearer;
    for (const double share : {1.0, 0.5, 0.25})
        ever_nearer.push_back(
            {std::round(std::lerp(aimed.x, off.x, share)), std::round(std::lerp(aimed.y, off.y, share))});
    const ViewPoint end =
        first_uncovered(accepted(element, "isReachedAt", ever_nearer, placement, progress), placement, progress)
            .value_or(aimed);

    Input input = scope.uncommitted_input();
    std::vector<ViewPoint> path = accepted(element, "staysHoveredAt", input.path_to(end), placement, progress);
    path.push_back(end);
    input.follow(path);
    return end;
}

void turn_wheel_over(ActionScope& scope, const Element& scroller, const std::string& direction, int amount) {
    if (!scope.input_style.travels()) return;
    const Placement placement(scroller.world, scope.progress);
    const FramePoint pointer = placement.transform().to_frame(scope.uncommitted_input().pointer());
    const Json grip = scroller.call("wheelGrip", {direction, Json{pointer.x, pointer.y}}, scope.progress);
    const auto point = first_uncovered(view_points(required_member<Json>(grip, "points"), placement.transform()),
                                       placement, scope.progress);
    // What is left over would go on to the scroller around it.
    const double distance = std::min<double>(amount, required_member<double>(grip, "room"));
    if (!point || distance < 1) return;
    scope.uncommitted_input().wheel(*point, direction, distance);
    scroller.call("wheelApplied", {}, scope.progress);
}

void turn_wheel_toward(ActionScope& scope, const Element& element) {
    if (!scope.input_style.travels()) return;
    const Json way = element.call("wayTo", {}, scope.progress);
    if (way.is_null()) return;
    turn_wheel_over(scope, {element.world, required_member<int>(way, "scroller")},
                    required_member<std::string>(way, "direction"), required_member<int>(way, "amount"));
}

}  // namespace browser_agent
