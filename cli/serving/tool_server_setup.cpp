#include "cli/serving/tool_server_setup.h"

#include "cli/invocation/preparation.h"
#include "cli/report/report.h"
#include "cli/terminal/run_log.h"

namespace browser_agent {

ToolServerSetup prepare_tool_server(const Invocation& invocation) {
    // Whether someone can confirm is known only with each call.
    Invocation unattended = invocation;
    unattended.options.confirm = false;
    const Resources prepared = prepare_resources(unattended.options, prepare_host(unattended));
    return {
        .resources = {.options = invocation.options,
                      .environment = prepared.environment,
                      .secrets = prepared.secrets,
                      .storage_state = prepared.storage_state,
                      .log = prepared.log},
        .environment = invocation.environment,
        .listener = with_report(run_logger(invocation.log, invocation.options), invocation.options, invocation.log)};
}

}  // namespace browser_agent
