#include "agent/flow/flow_step.h"

#include <algorithm>
#include <iterator>

#include "agent/actions/handlers/keyboard.h"
#include "agent/flow/locator.h"
#include "agent/flow/pattern.h"

namespace browser_agent {

FlowStep hand_over(std::string_view why) {
    return {.action = {{"action", hand_over_action}, {"why", why}}};
}

bool takes_variables(std::string_view field) {
    return field == "text" || field == "url" || field == "path" || field == "query" || field == "args";
}

std::vector<std::string> variables_in_fields(const Json& action) {
    std::vector<std::string> names;
    for (const auto& [field, value] : action.items()) {
        if (!takes_variables(field)) continue;
        for (const Json& leaf : value.flatten()) {
            if (leaf.is_string()) std::ranges::copy(variables_in(leaf.get<std::string>()), std::back_inserter(names));
        }
    }
    return names;
}

std::vector<std::string> variables_in(const FlowStep& step) {
    std::vector<std::string> names = variables_in_fields(step.action);
    std::ranges::copy(variables_in_pattern(step.asks), std::back_inserter(names));
    for (const auto& [key, locator] : step.places) std::ranges::copy(variables_in(locator), std::back_inserter(names));
    return names;
}

bool uses_variable(const FlowStep& step) {
    return !variables_in(step).empty();
}

bool submits_text(const FlowStep& step) {
    return step.is<TypeAction>() && (flag_at(step.action, "submit") || text_at(step.action, "text").ends_with('\n'));
}

bool has_writes(const FlowStep& step) {
    return !step.expect.writes.empty();
}

}  // namespace browser_agent
