#include "cli/task.h"

#include "agent/run.h"
#include "cli/preparation.h"
#include "cli/report/report.h"
#include "cli/run_display.h"
#include "cli/terminal.h"

namespace browser_agent {
namespace {

ExitStatus report(const RunResult& run, const Invocation& invocation) {
    const std::string text = run.result.is_string() ? run.result.get<std::string>() : to_text(run.result, 2);
    const bool is_models_word = run.success() || run.stop_reason == StopReason::Fail;
    if (!is_models_word) invocation.log.error("{}", text);
    if (invocation.options.json) {
        print_json(run);
    } else if (is_models_word) {
        print_result(text);
    }
    if (run.error) return exit_status_for(*run.error);
    return run.success() ? ExitStatus::Done : ExitStatus::NotDone;
}

}  // namespace

ExitStatus do_task(const std::string& task, const Invocation& invocation) {
    const Options& options = invocation.options;
    const Resources resources = prepare(invocation, start_url_for(task, options));
    std::optional<Browser> browser;
    const RunSetup setup{.resources = resources,
                         .models = open_models(options, invocation.environment, invocation.log, resources.ask_person,
                                               Progress(preparation_limit, invocation.stop)),
                         .browser = [&](const Progress& progress) -> Browser& {
                             return browser.emplace(options, resources.environment, progress);
                         },
                         .log = invocation.log,
                         .listener = with_report(run_display(invocation), options, invocation.log)};
    return report(run_task(task, setup, invocation.stop), invocation);
}

}  // namespace browser_agent
