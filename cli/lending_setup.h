// What the commands that lend the browser have in common.
#pragma once

#include "agent/lending/lender.h"
#include "cli/command.h"

namespace browser_agent {

// Checks the options and fetches the secrets. The result refers to the invocation's options.
[[nodiscard]] LenderSetup prepare_to_lend(const Invocation& invocation);

}  // namespace browser_agent
