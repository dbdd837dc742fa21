// What is to be done: a template, the values for it, and where to start.
#pragma once

#include <string>
#include <string_view>

#include "agent/task/variables.h"

namespace browser_agent {

// Variables and the start URL may come from a job's row, so neither has a say in where secrets may go.
struct Task {
    std::string text;  // With a {name} for each variable.
    Variables variables;
    std::string start_url;  // This task's own, in place of the option. It is taken as it is.

    // As the model is told it.
    [[nodiscard]] std::string words() const { return variables.empty() ? text : expand(text, variables); }

    // For what a model types: a {{name}} that came in with a value is marked as text, and so is no secret.
    [[nodiscard]] std::string with_values_literal(std::string_view typed) const;
};

}  // namespace browser_agent
