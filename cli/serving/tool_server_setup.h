// What the commands that lend the browser have in common.
#pragma once

#include "agent/server/tool_server.h"
#include "cli/invocation/command.h"

namespace browser_agent {

// Checks the options and fetches the secrets. The result refers to the invocation's options.
[[nodiscard]] ToolServerSetup prepare_tool_server(const Invocation& invocation);

}  // namespace browser_agent
