#include "agent/actions/aim.h"

#include <array>

#include "vision/placement.h"

namespace browser_agent {
namespace {

Error covered(const Target& target, const Json& obstacle) {
    if (obstacle.is_null())
        return {Code::NotActionable, "{} is hidden, or cannot be scrolled into view.", target.summary};
    return {Code::NotActionable, "{} is covered by {}.", target.summary, summary_of(obstacle)};
}

struct Sighting {
    std::optional<ViewPoint> point;
    Json obstacle;
    bool is_hidden = false;
    bool is_disabled = false;
};

// Hit-tests in the element's own document, then in each one around it.
Sighting sight(const Element& element, const Json& alignment, const Progress& progress) {
    const Json aimed = element.call("aim", {alignment}, progress);
    Sighting sighting{std::nullopt, member(aimed, "obstacle"), flag_at(aimed, "hidden"), flag_at(aimed, "disabled")};
    if (sighting.is_hidden) return sighting;
    const Placement placement(element.world, progress);
    const auto points = view_points(member(aimed, "points"), placement.transform());
    const auto obstacles = placement.obstacles(points, progress);
    for (std::size_t i = 0; i < points.size() && !sighting.point; ++i) {
        sighting.obstacle = obstacles[i];
        if (obstacles[i].is_null()) sighting.point = points[i];
    }
    return sighting;
}

}  // namespace

ViewPoint aim_at(Scene& scene, const Target& target, IfDisabled if_disabled) {
    if (target.point) return *target.point;
    Json obstacle;
    // Where it is, and then other scroll positions, to get out from under sticky bars.
    for (const Json& alignment : std::array<Json, 4>{nullptr, "center", "end", "start"}) {
        const Sighting sighting = sight(target.element.value(), alignment, scene.progress);
        if (sighting.is_disabled && if_disabled == IfDisabled::Refuse) {
            throw Error(Code::NotActionable, "{} is disabled.", target.summary);
        }
        if (sighting.point) return *sighting.point;
        if (sighting.is_hidden) break;
        if (!sighting.obstacle.is_null()) obstacle = sighting.obstacle;
    }
    throw covered(target, obstacle);
}

std::optional<ViewPoint> point_in_view(Scene& scene, const Target& target) {
    return target.point ? target.point : sight(target.element.value(), nullptr, scene.progress).point;
}

void click_on(Scene& scene, const Target& target, const Click& click) {
    if (target.point) {
        scene.input().click(*target.point, click);
        return;
    }
    const Element& element = target.element.value();
    const bool had_sent_input = scene.outcome.sent_input;
    Json obstacle;
    // A second try meets the page as the pointer's arrival left it.
    for (int attempt = 0; attempt < 2; ++attempt) {
        const ViewPoint point = aim_at(scene, target, IfDisabled::Refuse);
        std::vector<Element> guarded{element};
        const Placement placement(element.world, scene.progress);
        for (const auto& owner : placement.owners()) guarded.push_back(owner.element);
        for (const Element& each : guarded) each.call("guardClick", {}, scene.progress);
        scene.input().click(point, click);

        obstacle = nullptr;
        std::vector<Reply> verdicts;
        for (const Element& each : guarded) verdicts.push_back(each.world.start("releaseGuard"));
        try {
            for (const Reply& verdict : verdicts) {
                const Json answer = element.world.finish(verdict, scene.progress);
                if (member(answer, "obstacle").is_object()) obstacle = answer["obstacle"];
            }
        } catch (const Error& error) {
            // A click that brings a navigation or a dialog was not swallowed.
            if (error.code() != Code::PageChanged) throw;
        }
        if (obstacle.is_null()) return;
        scene.outcome.sent_input = had_sent_input;
    }
    throw covered(target, obstacle);
}

}  // namespace browser_agent
