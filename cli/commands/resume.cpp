#include "agent/resume/resumption.h"
#include "base/text.h"
#include "cli/commands/task.h"
#include "cli/invocation/command.h"
#include "config/env_file.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_shown_task = 500;

ExitStatus resume(const Invocation& given) {
    const Resumption resumed = prepare_resumption(given.argument("RUN_DIR"), given.argument("TASK"),
                                                  {given.settings, given.config_file}, given.environment, given.log);
    Invocation invocation = given;
    invocation.options = resumed.options;
    invocation.settings = resumed.given.settings;
    invocation.config_file = resumed.given.config_file;
    invocation.environment = with_env_file(given.environment, resumed.options);
    const RunResult& earlier = resumed.earlier.result;
    given.log.info("Going on after {}: {}", counted(earlier.step_count(), "step"),
                   shorten(earlier.task, longest_shown_task));
    return do_task({.task = resumed.point.task, .resumed = &resumed}, invocation);
}

}  // namespace

CommandSpec resume_command_spec() {
    return {.name = "resume",
            .summary = "Go on with a run that was stopped or killed, or give a finished one a further task.",
            .arguments = {{"RUN_DIR", "", "The run's folder. Its options hold, unless a flag overrides them.", true},
                          {"TASK", "", "What to do next, or what the model should know."}},
            .examples =
                "  browser-agent resume browser-runs/20260114-093012-4f2a9c --max-steps 20\n"
                "  browser-agent resume browser-runs/20260114-093012-4f2a9c \"Now download the invoice too\"",
            .run = resume};
}

}  // namespace browser_agent
