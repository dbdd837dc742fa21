// From the way an action names its target (an index, a quoted phrase or a point) to an element.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/actions/action_scope.h"

namespace browser_agent {

struct Target {
    std::optional<Element> element;  // Nothing only for a point with nothing under it.
    std::optional<ViewPoint> point;  // Set if the point itself was named.
    std::string summary;             // 'button "Sign in"'
    Json facts;                      // What the page script said of the element before the action.
};

[[nodiscard]] bool names_target(const Json& fields);

// Reads "index", else a phrase in "description", else "x" and "y". Throws NotFound, NotUnique or StaleElement.
[[nodiscard]] Target find_target(ActionScope& scope, const Json& fields);

// The element of "index", in the current tab.
[[nodiscard]] Element indexed_element(ActionScope& scope, const Json& fields);

// The words of "description" that name the target; empty if there are none.
[[nodiscard]] std::string target_phrase(const Json& fields);

// The first part of a description that is in quotes of any kind; empty if there is none.
[[nodiscard]] std::string quoted_phrase(std::string_view description);

}  // namespace browser_agent
