// --var, --save-flow and --wait, which several commands take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/task/variables.h"
#include "base/progress.h"
#include "cli/invocation/command.h"

namespace browser_agent {

[[nodiscard]] Argument variable_argument(const std::string& help = "The value for {NAME}.");
// The values of --var. Throws BadInput.
[[nodiscard]] Variables given_variables(const Invocation& invocation);
// The same. Throws BadInput unless they are for exactly these names.
[[nodiscard]] Variables given_variables(const Invocation& invocation, const std::vector<std::string>& names);

// The value of --save-flow, or empty. Throws BadInput if it is given and names nothing.
[[nodiscard]] std::string flow_file_of(const Invocation& invocation);

// The value of an argument such as --wait, if it is given. Throws BadInput.
[[nodiscard]] std::optional<Duration> seconds_of(const Invocation& invocation, const std::string& argument);

}  // namespace browser_agent
