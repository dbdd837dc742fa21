#include "agent/target_marks.h"

#include <cmath>

#include "agent/actions/target.h"
#include "agent/locate/phrase.h"
#include "base/json.h"
#include "vision/observation.h"

namespace browser_agent {
namespace {

const Line* control_of(const Json& place, const Observation& observation) {
    if (place.contains("index")) return observation.control(integer_at(place, "index"));
    const std::string phrase = target_phrase(place);
    if (phrase.empty()) return nullptr;
    const auto controls = controls_named(observation, phrase);
    return controls.size() == 1 ? controls[0] : nullptr;
}

std::optional<Mark> mark_of(const Json& place, const Observation& observation, Size points) {
    const Line* control = control_of(place, observation);
    if (control != nullptr && control->point) return Mark{*control->point, control->box};
    if (control != nullptr || place.contains("index")) return std::nullopt;
    const double x = number_at(place, "x", -1) / points.width;
    const double y = number_at(place, "y", -1) / points.height;
    if (x < 0 || y < 0 || x > 1 || y > 1) return std::nullopt;
    return Mark{{x * observation.viewport.width, y * observation.viewport.height}};
}

}  // namespace

void to_json(Json& json, const Mark& mark) {
    json = {{"x", std::lround(mark.point.x)}, {"y", std::lround(mark.point.y)}};
    if (!mark.box) return;
    json["box"] = {{"x", std::lround(mark.box->left)},
                   {"y", std::lround(mark.box->top)},
                   {"width", std::lround(mark.box->right - mark.box->left)},
                   {"height", std::lround(mark.box->bottom - mark.box->top)}};
}

std::vector<Mark> marks_of(const Json& action, const Observation& observation, Size points) {
    std::vector<Mark> marks;
    if (observation.url.empty()) return marks;  // Nothing has been seen yet.
    const Json& path = member(action, "path");
    const bool has_path = path.is_array() && !path.empty();
    for (const Json& place : has_path ? path : Json::array({action, member(action, "from"), member(action, "to")})) {
        if (const auto mark = mark_of(place, observation, points)) marks.push_back(*mark);
    }
    return marks;
}

}  // namespace browser_agent
