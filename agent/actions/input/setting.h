// Gives a value to the controls that are not filled like text: dates, colours, sliders and rows of sections.
#pragma once

#include <string>

#include "agent/actions/input/text_entry.h"
#include "agent/actions/input/text_field.h"

namespace browser_agent {

// Each throws InvalidAction, with nothing changed, if the text has not the control's form.

// An input with a `value_form`.
[[nodiscard]] TextEntry set_input(ActionScope& scope, const TextField& field, const std::string& text);
// A slider that the page draws by itself, by its arrow keys.
[[nodiscard]] TextEntry set_slider(ActionScope& scope, const TextField& slider, const std::string& text);
// Each part of the text goes into its own section, and the other sections stay as they are.
[[nodiscard]] TextEntry set_sections(ActionScope& scope, const TextField& field, const std::string& text);

}  // namespace browser_agent
