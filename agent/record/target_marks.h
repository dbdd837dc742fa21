// Where an action aims, on the screen that its writer saw.
#pragma once

#include <optional>
#include <vector>

#include "base/json_fwd.h"
#include "base/size.h"
#include "cdp/geometry.h"

namespace browser_agent {

class Action;
struct Observation;

struct Mark {
    ViewPoint point;
    std::optional<ViewRect> box;  // If a control was named, and not a bare point.
};

void to_json(Json& json, const Mark& mark);

// One for most actions, several for a drag, none for what was out of view. `points` are as in an ActionRequest.
[[nodiscard]] std::vector<Mark> marks_of(const Action& action, const Observation& observation, Size points);

}  // namespace browser_agent
