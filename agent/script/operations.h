// What a program can ask of the browser. worker/*.js gives each operation the form that programs see.
#pragma once

#include <string_view>
#include <vector>

#include "agent/script/call.h"
#include "agent/script/limits.h"
#include "vision/element.h"

namespace browser_agent::code_mode {

struct OperationSpec {
    std::string_view name;
    Attempt (*attempt)(Call& call);
    Duration default_wait = limits::locator_wait;
    bool watches = false;  // It goes before the other pending ones, so that it sees what they cause.
};

// Each in the file of its name.
[[nodiscard]] std::vector<OperationSpec> browser_operations();
[[nodiscard]] std::vector<OperationSpec> navigation_operations();
[[nodiscard]] std::vector<OperationSpec> event_operations();
[[nodiscard]] std::vector<OperationSpec> tab_operations();
[[nodiscard]] std::vector<OperationSpec> input_operations();
[[nodiscard]] std::vector<OperationSpec> locator_action_operations();
[[nodiscard]] std::vector<OperationSpec> locator_query_operations();

// Performs a navigation within the call's time, and stops the load if that runs out.
void navigate_in_time(Call& call, const Json& action);

// The element's index, for an action.
[[nodiscard]] int index_for(Call& call, const Element& element);
// For an action on a point or on the focus.
Outcome perform_input(Call& call, const Json& action);
// These take the call's text and keys. Without an index, the text goes to the focus.
void type_text(Call& call, const Json& index, bool clear);
void press_chord(Call& call);

}  // namespace browser_agent::code_mode
