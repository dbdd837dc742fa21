#include "agent/code_mode/program_runner.h"

#include "agent/code_mode/program_report.h"
#include "agent/code_mode/script.h"

namespace browser_agent {
namespace {

RunJavascriptAction::Result run_in(code_mode::Sandbox& sandbox, const Task& task, const Dispatcher& dispatcher,
                                   ActionScope& scope) {
    const RunJavascriptAction& action = *scope.outcome.action.as<RunJavascriptAction>();
    const Secrets& secrets = dispatcher.resources.secrets;
    Script script{.code = action.code, .operations = code_mode::limits::in_run, .task = &task};
    // A row's value may be a secret.
    for (const std::string& value : action.args) script.args.push_back(secrets.redactor().redact(value));
    ScriptHost host;
    ScriptResult result = run_script(script, sandbox, dispatcher, host, scope.progress);

    Outcome& outcome = scope.outcome;
    outcome.sent_input = result.effects.sent_input;
    outcome.spoilt = result.effects.spoilt;
    outcome.user_answer = result.effects.user_answer;
    // The observation that later actions were written for has been replaced.
    outcome.ends_list = result.trace.actions > 0 || result.trace.has_own_snapshot;
    if (!result.images.empty()) outcome.picture = result.images.back();
    std::string report = code_mode::report_of(result);
    if (!result.failed()) return {std::move(report), std::move(result.trace)};
    outcome.summary.news = std::move(report);
    const Error error = result.error();
    // The run can do without the sandbox's browser, as it must where it has only a remote one.
    if (error.code() == Code::BrowserUnavailable && scope.context.browser().is_alive())
        throw Error(Code::ToolFailed, "Programs cannot run here. {}", error.what());
    throw Error(error);
}

}  // namespace

ProgramRunner program_runner(code_mode::Sandbox& sandbox, const Task& task) {
    return [&sandbox, &task](const Dispatcher& dispatcher, ActionScope& scope) -> std::any {
        return run_in(sandbox, task, dispatcher, scope);
    };
}

}  // namespace browser_agent
