#include "cli/commands/task.h"

#include <algorithm>
#include <cctype>

#include "agent/flow/flow_file.h"
#include "agent/flow/start_page.h"
#include "base/text.h"
#include "cli/commands/run_display.h"
#include "cli/invocation/file_kinds.h"
#include "cli/invocation/preparation.h"
#include "cli/report/report.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

ExitStatus report_outcome(const RunResult& run, const Invocation& invocation) {
    const std::string text = plain_text(run.result, 2);
    const bool is_models_word = run.success() || run.stop_reason == StopReason::Fail;
    for (const std::string& warning : run.warnings) invocation.log.warn("{}", warning);
    if (!is_models_word) invocation.log.error("{}", text);
    if (invocation.options.json) {
        print_json(run);
    } else if (is_models_word) {
        print_result(text);
    }
    if (run.error) return exit_status_for(*run.error);
    return run.success() ? ExitStatus::Done : ExitStatus::NotDone;
}

std::string shell_word(const std::string& text) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '/' || c == '-' || c == '_' || c == '.';
    };
    return std::ranges::all_of(text, is_plain) ? text : fmt::format("'{}'", replace_all(text, "'", R"('\'')"));
}

// A budget counts the whole run, so the command doubles one that is spent.
std::string resume_command(const RunResult& run, const Options& options) {
    std::string command = "browser-agent resume " + shell_word(run.run_dir);
    const std::int64_t tokens = run.usage.input_tokens + run.usage.output_tokens;
    if (options.max_tokens && tokens >= *options.max_tokens) command += fmt::format(" --max-tokens {}", 2 * tokens);
    if (const double cost = run.usage.cost_usd.value_or(0); options.max_cost && cost >= *options.max_cost)
        command += fmt::format(" --max-cost {:.2f}", std::max(2 * cost, 0.01));
    return command;
}

void keep(const Lesson& lesson, const TaskRequest& request, const Log& log) {
    const bool is_new = request.use.replay == nullptr;
    Flow flow = is_new ? Flow() : *request.use.replay;
    const Change change = learn(flow, lesson);
    if (!is_new && !change.sentence.empty()) log.info("{}", change.sentence);
    if (change.kind == Change::Kind::None) return;
    try {
        require_kind("The flow", request.flow_file, FileKind::Flow);
        save_flow(flow, request.flow_file);
    } catch (const Error& error) {
        if (is_new) throw;
        log.warn("The mended flow was not saved. {}", error.what());
        return;
    }
    log.info("Flow: {}", request.flow_file);
    if (is_new) warn_of_limits(flow, log);
}

}  // namespace

ExitStatus do_task(TaskRequest request, const Invocation& invocation) {
    const Options& options = invocation.options;
    request.use.records = !request.flow_file.empty() && !request.use.offline;
    Host host = prepare_host(invocation);
    if (!request.can_be_resumed) host.given.reset();
    const bool has_window = !options.headless || capabilities_of(options).belongs_to_person;
    if (has_window && host.ask && !request.use.offline) host.wants_takeover = has_typed_line;
    const RunListener listener = with_report(run_display(invocation, host.wants_takeover), options, invocation.log);
    const RunOutput run =
        run_task({request.task, request.use, request.models, listener, request.resumed}, options, host);
    const ExitStatus status = report_outcome(run.result, invocation);
    if (request.can_be_resumed && !run.result.success())
        invocation.log.info("To go on: {}", resume_command(run.result, options));
    if (run.lesson) keep(*run.lesson, request, invocation.log);
    return status;
}

void warn_of_limits(const Flow& flow, const Log& log) {
    const Branch& first = flow.branches.at(0);
    for (const auto& [name, value] : first.only_for.empty() ? Variables() : first.only_for.front()) {
        if (name == start_page_name) {
            log.warn("The steps may rest on the start page, {}. From another, a model does the task.", value);
            continue;
        }
        log.warn(
            "The steps do not show all that {0} changes, so the flow holds only where it is {1}. For another value, "
            "a model does the task, and the flow learns from it.",
            name, in_quotes(value));
    }
    if (std::ranges::any_of(first.steps, [](const FlowStep& step) { return !step.password.empty(); })) {
        log.warn(
            "A flow file has a placeholder such as {{{{password}}}} for what was typed into a password or card field. "
            "To replay the file, add --secret password=env:VARIABLE.");
    }
    if (!first.steps.empty() && first.steps.back().is(hand_over_action)) {
        log.warn("From step {} on, each replay needs a model. {}", first.steps.size(),
                 text_at(first.steps.back().action, "why"));
    }
}

}  // namespace browser_agent
