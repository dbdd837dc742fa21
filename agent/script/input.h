// The input that locators, indices and points share.
#pragma once

#include <optional>

#include "agent/script/call.h"
#include "vision/element.h"

namespace browser_agent::code_mode {

// The element's index, for an action.
[[nodiscard]] int index_for(Call& call, const Element& element);
// For an action with x and y, which the driver refuses on a page that was not observed.
Outcome perform_at_point(Call& call, const Json& action);

// Both throw ProtectedControl where a protected field in a person's browser would get anything but a secret.
// Without an index, the text goes to the focus.
void type_text(Call& call, const Json& index, bool clear);
void press_chord(Call& call);

// What inspectField in vision/page/fields.js says of the focused element, and that element.
struct Focus {
    Element element;
    Json facts;
};
[[nodiscard]] std::optional<Focus> find_focus(const std::shared_ptr<Tab>& tab, const Progress& progress);

}  // namespace browser_agent::code_mode
