#include "cli/command.h"
#include "cli/task.h"

namespace browser_agent {

CommandSpec run_command_spec() {
    return {.name = "run",
            .summary = "Do one task, and print its result.",
            .arguments = {{"TASK", "", "What to do, in plain words.", true}},
            .examples = R"(  browser-agent run "What is the newest version on https://www.python.org?"
  browser-agent run "Sign in as ann with {{password}} and download the last invoice" \
      --start-url https://shop.example.com --secret password=env:SHOP_PASSWORD --max-cost 0.25)",
            .run = [](const Invocation& invocation) { return do_task(invocation.argument("TASK"), invocation); }};
}

}  // namespace browser_agent
