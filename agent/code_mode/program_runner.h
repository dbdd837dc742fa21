// Runs the programs that a run's model or flow gives as actions.
#pragma once

#include "agent/code_mode/sandbox.h"
#include "agent/dispatch/dispatcher.h"
#include "agent/task/task.h"

namespace browser_agent {

// Both arguments must outlive it.
[[nodiscard]] ProgramRunner program_runner(code_mode::Sandbox& sandbox, const Task& task);

}  // namespace browser_agent
