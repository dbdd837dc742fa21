#include "cli/commands/flow_arguments.h"
#include "cli/commands/task.h"
#include "cli/invocation/command.h"

namespace browser_agent {
namespace {

ExitStatus run(const Invocation& invocation) {
    TaskRequest request{.task = {invocation.argument("TASK")}, .flow_file = flow_file_of(invocation)};
    // Without any variable, braces are just text.
    if (invocation.arguments.contains("--var")) {
        request.task.variables =
            given_variables(invocation, variables_in(request.task.text + '\n' + invocation.options.start_url));
    }
    return do_task(std::move(request), invocation);
}

}  // namespace

CommandSpec run_command_spec() {
    return {.name = "run",
            .summary = "Do one task, and print its result.",
            .arguments = {{"TASK", "", "What to do, in plain words.", true},
                          variable_argument(),
                          {"--save-flow", "FILE", "If the task succeeds, save its steps there, for `replay`."}},
            .examples = R"(  browser-agent run "What is the newest version on https://www.python.org?"
  browser-agent run "Sign in as ann with {{password}} and download the last invoice" \
      --start-url https://shop.example.com --secret password=env:SHOP_PASSWORD --max-cost 0.25)",
            .run = run};
}

}  // namespace browser_agent
