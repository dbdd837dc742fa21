// The input that locators, indices and points share.
#pragma once

#include "agent/script/call.h"
#include "vision/element.h"

namespace browser_agent::code_mode {

// The element's index, for an action.
[[nodiscard]] int index_for(Call& call, const Element& element);
// For an action on a point or on the focus.
Outcome perform_input(Call& call, const Json& action);

// These take the call's text and keys. Without an index, the text goes to the focus.
void type_text(Call& call, const Json& index, bool clear);
void press_chord(Call& call);

}  // namespace browser_agent::code_mode
