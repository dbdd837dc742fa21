// A field for text: finding it, giving it the focus, and judging what it holds afterwards.
// Its target's facts are what inspectField in vision/page/fields.js says of it.
#pragma once

#include <string>

#include "agent/actions/target.h"

namespace browser_agent {

// The field that the action's index or point means, or else the one with the focus.
[[nodiscard]] Target find_field(ActionScope& scope, const Json& fields);

// Throws NotActionable if it is disabled, read-only or a select.
void require_writable(ActionScope& scope, const Target& field);

// Gives the focus as a person does, and makes sure that it stayed, since keys go wherever it is.
// Returns the field that has it, which may stand in for the given one.
[[nodiscard]] Target focus_on(ActionScope& scope, Target field);

// Says what the field holds if that is not what is expected. Throws NotActionable if the page refused the text.
[[nodiscard]] std::string read_back(ActionScope& scope, const Target& field, const std::string& expected);

}  // namespace browser_agent
