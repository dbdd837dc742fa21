// What the commands that open a page have in common.
#pragma once

#include <string>

#include "agent/actions/action.h"
#include "cli/command.h"

namespace browser_agent {

// Fetching a secret or a local model can wait on a person or a download, which the run's own timeout does not cover.
inline constexpr Duration preparation_limit = 24h;

// Fetches the secrets and checks the options, so that bad input is refused before anything starts.
// `task` is the template of the operator's own task, if there is one.
[[nodiscard]] Resources prepare(const Invocation& invocation, const std::string& task = "");

}  // namespace browser_agent
