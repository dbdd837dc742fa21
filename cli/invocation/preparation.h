// What the commands that open a page have in common.
#pragma once

#include "agent/setup.h"
#include "cli/invocation/command.h"

namespace browser_agent {

// Checks the files that the command will write, and lends the agent this terminal and environment.
[[nodiscard]] Host prepare_host(const Invocation& invocation);

}  // namespace browser_agent
