#include "agent/record/target_marks.h"

#include <cmath>

#include "agent/actions/action.h"
#include "agent/locate/phrase.h"
#include "base/json.h"
#include "vision/observation/observation.h"

namespace browser_agent {
namespace {

const Line* control_of(const Place& place, const Observation& observation) {
    if (place.index) return observation.control(*place.index);
    const std::string phrase = place.phrase();
    if (phrase.empty()) return nullptr;
    const auto controls = controls_named(observation, phrase);
    return controls.size() == 1 ? controls[0] : nullptr;
}

std::optional<Mark> mark_of(const Place& place, const Observation& observation, Size points) {
    const Line* control = control_of(place, observation);
    if (control != nullptr && control->point) return Mark{*control->point, control->box};
    if (control != nullptr || place.index) return std::nullopt;
    const double x = place.x.value_or(-1) / points.width;
    const double y = place.y.value_or(-1) / points.height;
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

std::vector<Mark> marks_of(const Action& action, const Observation& observation, Size points) {
    std::vector<Mark> marks;
    if (observation.url.empty()) return marks;  // Nothing has been seen yet.
    for (const Place& place : action.places()) {
        if (const auto mark = mark_of(place, observation, points)) marks.push_back(*mark);
    }
    return marks;
}

}  // namespace browser_agent
