#include "agent/flow/flow_file.h"
#include "cli/commands/flow_arguments.h"
#include "cli/commands/task.h"
#include "cli/invocation/command.h"

namespace browser_agent {
namespace {

ExitStatus replay(const Invocation& invocation) {
    const Flow flow = load_flow(invocation.argument("FLOW"));
    TaskRequest request{.task = {flow.task, given_variables(invocation, flow.variables)},
                        .use = {.replay = &flow, .offline = invocation.arguments.contains("--offline")},
                        .flow_file = flow_file_of(invocation)};
    const bool is_frozen = invocation.arguments.contains("--frozen");
    if (is_frozen && !request.flow_file.empty()) throw Error(Code::BadInput, "Give --frozen or --save-flow, not both.");
    if (request.flow_file.empty() && !is_frozen) request.flow_file = invocation.argument("FLOW");
    request.use.timeout = seconds_of(invocation, "--wait").value_or(request.use.timeout);
    return do_task(std::move(request), invocation);
}

}  // namespace

CommandSpec replay_command_spec() {
    return {
        .name = "replay",
        .summary = "Repeat a recorded run. The model only gives the result, and mends what no longer fits.",
        .arguments = {{"FLOW", "", "A file from `run --save-flow`.", true},
                      variable_argument(),
                      {"--offline", "", "Call no model: fail on a mismatch, and print the last page's text."},
                      {"--frozen", "", "Never change the flow. The model still judges and finishes the task."},
                      {"--wait", "SECONDS", "How long to wait for each element, and for what follows. (default: 10)"},
                      {"--save-flow", "FILE", "Save a mended flow there, and leave FLOW as it is."}},
        .examples =
            R"(  browser-agent run "Order {item}" --var item=Tea --start-url shop.example.com --save-flow order.json
  browser-agent replay order.json --var item=Mug)",
        .run = replay};
}

}  // namespace browser_agent
