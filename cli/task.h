// Runs one task and prints its result, for the commands that do that.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/run.h"
#include "cli/command.h"

namespace browser_agent {

struct Errand {
    Task task;
    FlowUse use;
    std::string flow_file;         // Where a recorded or changed flow goes. Empty if nowhere.
    std::optional<Models> models;  // If they are open already.
};

[[nodiscard]] ExitStatus do_task(Errand errand, const Invocation& invocation);

// Tells where a flow that was just recorded will need a model.
void warn_of_limits(const Flow& flow, const Log& log);

[[nodiscard]] Argument variable_argument();
// The values of --var. Throws BadInput.
[[nodiscard]] Variables given_variables(const Invocation& invocation);
// The same. Throws BadInput unless they are for exactly these names.
[[nodiscard]] Variables given_variables(const Invocation& invocation, const std::vector<std::string>& names);

// The value of --save-flow, or empty. Throws BadInput if no flow could be written there.
[[nodiscard]] std::string flow_file_of(const Invocation& invocation);

}  // namespace browser_agent
