// What the commands that open a page have in common.
#pragma once

#include <string>

#include "agent/actions/action.h"
#include "cli/command.h"

namespace browser_agent {

// Without secrets and API keys.
[[nodiscard]] Environment child_environment(const Invocation& invocation);

// Fetches the secrets and checks the options, so that bad input is refused before anything starts.
// `start_url` is the operator's own, and may be empty.
[[nodiscard]] Means prepare(const Invocation& invocation, const std::string& start_url);

// Runs the task and prints its result.
[[nodiscard]] ExitStatus do_task(const std::string& task, const Invocation& invocation);

}  // namespace browser_agent
