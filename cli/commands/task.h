// Runs one task and prints its result, for the commands that do that.
#pragma once

#include <optional>
#include <string>

#include "agent/run.h"
#include "cli/invocation/command.h"

namespace browser_agent {

struct TaskRequest {
    Task task;
    FlowUse use;
    std::string flow_file;         // Where a recorded or changed flow goes. Empty if nowhere.
    std::optional<Models> models;  // If they are open already.
    const Resumption* resumed = nullptr;
    bool can_be_resumed = true;
};

[[nodiscard]] ExitStatus do_task(TaskRequest request, const Invocation& invocation);

// Tells where a flow that was just recorded will need a model.
void warn_of_limits(const Flow& flow, const Log& log);

}  // namespace browser_agent
