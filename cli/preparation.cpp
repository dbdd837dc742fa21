#include "cli/preparation.h"

#include "agent/run.h"
#include "cdp/launch.h"
#include "cdp/network_guard.h"
#include "cli/run_log.h"
#include "cli/terminal.h"
#include "credentials/load_secrets.h"

namespace browser_agent {
namespace {

// Fetching a secret or a local model can wait on a person or a download, which the run's own timeout does not cover.
constexpr Duration preparation_limit = 24h;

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

Environment child_environment(const Invocation& invocation) {
    Environment environment = without_private_variables(invocation.environment, invocation.options);
    for (const std::string& name : api_key_variables()) environment.variables.erase(name);
    return environment;
}

Means prepare(const Invocation& invocation, const std::string& start_url) {
    const Options& options = invocation.options;
    Means means{.options = options,
                .environment = child_environment(invocation),
                .ask_person = person_at_terminal(Echo::Shown)};
    check_options(means);
    std::ignore = websocket_switches(options, means.environment);
    std::ignore = find_browser(options, means.environment);
    means.secrets = load_secrets(options, Url::parse(start_url), invocation.environment,
                                 person_at_terminal(Echo::Hidden), Progress(preparation_limit, invocation.stop));
    return means;
}

ExitStatus do_task(const std::string& task, const Invocation& invocation) {
    const Options& options = invocation.options;
    const Means means = prepare(invocation, start_url_for(task, options));
    std::optional<Browser> browser;
    const RunSetup setup{.means = means,
                         .models = open_models(options, invocation.environment, invocation.log, means.ask_person,
                                               Progress(preparation_limit, invocation.stop)),
                         .browser = [&](const Progress& progress) -> Browser& {
                             return browser.emplace(options, means.environment, progress);
                         },
                         .log = invocation.log,
                         .listener = run_logger(invocation.log, options)};
    return report(run_task(task, setup, invocation.stop), invocation);
}

}  // namespace browser_agent
