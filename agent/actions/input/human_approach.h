// How a pointer that travels gets to its target. In the direct style, these do nothing and cost nothing.
#pragma once

#include <string>

#include "agent/actions/action_scope.h"

namespace browser_agent {

// Leads the pointer to a point near `aimed` that reaches the element too, and returns it.
[[nodiscard]] ViewPoint approach(ActionScope& scope, const Element& element, ViewPoint aimed);

// Turns the wheel where that moves this scroller and no other. It may fall short, as pages can take the wheel.
void turn_wheel_over(ActionScope& scope, const Element& scroller, const std::string& direction, int amount);

// The same, toward an element that is above or below the view.
void turn_wheel_toward(ActionScope& scope, const Element& element);

}  // namespace browser_agent
