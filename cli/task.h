// Runs one task and prints its result, for the commands that do that.
#pragma once

#include <string>

#include "cli/command.h"

namespace browser_agent {

[[nodiscard]] ExitStatus do_task(const std::string& task, const Invocation& invocation);

}  // namespace browser_agent
