// From a step of a flow to the action that it means on the page as it is now.
#pragma once

#include <string>

#include "agent/dispatch/run_scope.h"
#include "agent/flow/flow.h"

namespace browser_agent {

struct ResolvedStep {
    Json action;
    Observation observation;  // With a line for each element that the action names.
    bool is_done_already = false;
};

// Looks once, and sends no input but to open a list. `home` is the start URL's origin.
// Throws NotFound, NotUnique or NotActionable if the page does not fit the step.
[[nodiscard]] ResolvedStep resolve_step(const FlowStep& step, const Variables& variables, const std::string& home,
                                        const RunScope& run);

// The step's fields, with the variables' values in them.
[[nodiscard]] Json expanded_action(const FlowStep& step, const Variables& variables, const std::string& home);
// 'click button "Add" by "Tea"'
[[nodiscard]] std::string step_words(const FlowStep& step, const Variables& variables, const std::string& home);

}  // namespace browser_agent
