// A drag that goes no faster than the page can follow.
#pragma once

#include <vector>

#include "agent/actions/action_scope.h"

namespace browser_agent {

// How the button goes down at the start of a drag.
struct Grip {
    Chord modifiers;
    Duration rest{};
};

void drag_between(ActionScope& scope, const Target& from, const Target& to, const Grip& grip);
// The path has two points or more.
void drag_along(ActionScope& scope, const std::vector<ViewPoint>& path, const Grip& grip);

}  // namespace browser_agent
