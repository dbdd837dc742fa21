#include "cli/invocation/command.h"

#include <unistd.h>

#include "cli/mcp/server.h"
#include "cli/serving/tool_server_setup.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_message = std::size_t{4} << 20;

ExitStatus serve(const Invocation& invocation) {
    ToolServer tool_server(prepare_tool_server(invocation));
    MessageStream stream(STDIN_FILENO, STDOUT_FILENO, longest_message);
    if (isatty(STDIN_FILENO) != 0) invocation.log.info("Waiting for an MCP client on stdin. Ctrl-D ends it.");
    mcp::Server(tool_server, stream).serve(invocation.stop);
    return ExitStatus::Done;
}

}  // namespace

CommandSpec mcp_command_spec() {
    return {.name = "mcp",
            .summary = "Lend the browser to another agent, as an MCP server on stdin and stdout.",
            .examples =
                "  claude mcp add browser -- browser-agent mcp --allowed-domains example.com\n"
                "  browser-agent mcp --cdp-url http://127.0.0.1:9222",
            .run = serve};
}

}  // namespace browser_agent
