#include "agent/batch/queue/worker.h"

#include "cli/commands/batch_display.h"
#include "cli/commands/batch_setup.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

ExitStatus worker(const Invocation& invocation) {
    const Log& log = invocation.log;
    const WorkerSettings settings{.queue = queue_address_of(invocation),
                                  .concurrency = concurrency_of(invocation),
                                  .ends_when_empty = invocation.arguments.contains("--until-empty"),
                                  .listener = [&](const std::string& id, const JobReport& report) {
                                      if (log.shows(LogLevel::Info)) print_message(job_line(id, report.result));
                                  }};
    const FlowSettings flows = flow_settings_of(invocation);
    const Invocation with_defaults = with_flow_defaults(invocation, flows);
    JobRunner runner = job_runner_for(with_defaults, flows.given ? flows.given->task : "", flows);
    Budget budget(invocation.options.max_tokens, invocation.options.max_cost);
    Worker(settings, runner, budget, log).serve(invocation.stop);
    return ExitStatus::Done;
}

}  // namespace

CommandSpec worker_command_spec() {
    std::vector<Argument> arguments{
        {"--queue", "URL", "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]. Or put the password in REDISCLI_AUTH.",
         true},
        queue_name_argument(),
        {"--until-empty", "", "End once the queue has no jobs, and do not wait for more."}};
    std::ranges::move(running_arguments(), std::back_inserter(arguments));
    return {.name = "worker",
            .summary = "Do the jobs that `batch --queue` hands in, with this machine's options.",
            .arguments = std::move(arguments),
            .examples = R"(  browser-agent worker --queue redis://queue.example.com --concurrency 8 --learn \
      --allowed-domains shop.example.com --storage-state login.json)",
            .run = worker};
}

}  // namespace browser_agent
