// What can be told from one step of a flow by itself.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agent/flow/flow.h"

namespace browser_agent {

// A last step, from which only a model can go on.
[[nodiscard]] FlowStep hand_over(std::string_view why);

// Whether the values of a step's field are templates. Code and keys are not, as a value could break out of them.
[[nodiscard]] bool takes_variables(std::string_view field);
[[nodiscard]] std::vector<std::string> variables_in_fields(const Json& action);
// The variables that the step enters or looks for.
[[nodiscard]] std::vector<std::string> variables_in(const FlowStep& step);
[[nodiscard]] bool uses_variable(const FlowStep& step);

// Whether it types, and then presses Enter.
[[nodiscard]] bool submits_text(const FlowStep& step);
[[nodiscard]] bool has_writes(const FlowStep& step);

}  // namespace browser_agent
