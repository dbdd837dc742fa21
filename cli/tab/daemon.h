// The background process that keeps a named browser up between `tab` commands.
#pragma once

#include "cli/invocation/command.h"
#include "cli/tab/daemon_address.h"

namespace browser_agent::tab {

// Takes its options from the first command. Returns when the browser is closed, or after `idle_limit` without one.
void serve_commands(const DaemonAddress& address, Duration idle_limit, const Invocation& invocation);

}  // namespace browser_agent::tab
