#include "cli/task.h"

#include <unistd.h>

#include <tuple>

#include "agent/flow/flow_file.h"
#include "agent/flow/start_page.h"
#include "base/files.h"
#include "base/text.h"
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

Models models_for(const Errand& errand, const Invocation& invocation, const AskPerson& ask_person) {
    if (errand.models || errand.use.offline) return errand.models.value_or(Models());
    return open_models(invocation.options, invocation.environment, invocation.log, ask_person,
                       Progress(preparation_limit, invocation.stop));
}

void keep(const Flow& flow, const Errand& errand, const Log& log) {
    try {
        save_flow(flow, errand.flow_file);
    } catch (const Error& error) {
        if (errand.use.replay == nullptr) throw;
        log.warn("The mended flow was not saved. {}", error.what());
        return;
    }
    log.info("{}: {}", errand.use.replay == nullptr ? "Flow" : "Mended flow", errand.flow_file);
    warn_of_limits(flow, log);
}

}  // namespace

ExitStatus do_task(Errand errand, const Invocation& invocation) {
    const Options& options = invocation.options;
    errand.use.records = !errand.flow_file.empty();
    std::ignore = opening_actions(errand.task, options, errand.use.replay);
    const Resources resources = prepare(invocation, start_url_for(errand.task.text, options));
    if (errand.use.replay != nullptr) check_flow(*errand.use.replay, resources);
    std::optional<Browser> browser;
    const RunSetup setup{.resources = resources,
                         .models = models_for(errand, invocation, resources.ask_person),
                         .browser = [&](const Progress& progress) -> Browser& {
                             return browser.emplace(options, resources.environment, progress);
                         },
                         .log = invocation.log,
                         .listener = with_report(run_display(invocation), options, invocation.log)};
    const FlowRun run = run_task(errand.task, errand.use, setup, invocation.stop);
    const ExitStatus status = report(run.result, invocation);
    if (run.flow && errand.use.records) keep(*run.flow, errand, invocation.log);
    return status;
}

void warn_of_limits(const Flow& flow, const Log& log) {
    for (const auto& [name, value] : flow.only_for) {
        if (name == start_page_name) {
            log.warn("The steps may rest on the start page, {}. From another, a model does the task.", value);
            continue;
        }
        log.warn(
            "The steps do not show what {0} changes, so the flow holds only where it is {1}. For another value, a "
            "model does the task.",
            name, in_quotes(value));
    }
    if (!flow.steps.empty() && flow.steps.back().is(hand_over_action)) {
        log.warn("From step {} on, each replay needs a model. {}", flow.steps.size(),
                 text_at(flow.steps.back().action, "why"));
    }
}

Argument variable_argument() {
    return {.name = "--var",
            .placeholder = "NAME=VALUE",
            .help = "The value for {NAME}. May be repeated.",
            .repeats = true};
}

Variables given_variables(const Invocation& invocation) {
    Variables variables;
    for (const auto& [argument, text] : invocation.arguments) {
        if (argument != "--var") continue;
        const auto equals = text.find('=');
        const std::string name(trim(text.substr(0, equals)));
        if (equals == std::string::npos || name.empty())
            throw Error(Code::BadInput, "--var takes NAME=VALUE, as in --var item=Tea.");
        if (find_variable(variables, name) != nullptr) throw Error(Code::BadInput, "--var gives {} twice.", name);
        variables[name] = text.substr(equals + 1);
    }
    return variables;
}

Variables given_variables(const Invocation& invocation, const std::vector<std::string>& names) {
    Variables known;
    for (const std::string& name : names) known[name];
    Variables variables = given_variables(invocation);
    for (const auto& [name, value] : variables) {
        if (find_variable(known, name) != nullptr) continue;
        throw Error(Code::BadInput, "The task has no {{{}}}. {}", name,
                    names.empty() ? "It has no variable at all." : "Did you mean " + nearest(name, names) + "?");
    }
    for (const std::string& name : names) {
        if (find_variable(variables, name) == nullptr)
            throw Error(Code::BadInput, "{{{0}}} has no value. Give one with --var {0}=VALUE.", name);
    }
    return variables;
}

std::string flow_file_of(const Invocation& invocation) {
    if (!invocation.arguments.contains("--save-flow")) return "";
    std::string file = invocation.argument("--save-flow");
    std::error_code unknown;
    if (!fs::path(file).has_filename() || fs::is_directory(file, unknown))
        throw Error(Code::BadInput, "--save-flow needs the name of a file, such as flow.json.");
    const fs::path folder = fs::absolute(file).parent_path();
    make_directories(folder);
    if (::access(folder.c_str(), W_OK) != 0)
        throw Error(Code::BadInput, "Cannot save the flow in {}: {}.", folder.string(), last_system_error());
    return file;
}

}  // namespace browser_agent
