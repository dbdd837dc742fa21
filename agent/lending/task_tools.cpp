#include <functional>

#include "agent/approval.h"
#include "agent/lending/tool_call.h"
#include "agent/lending/tools.h"
#include "agent/run.h"
#include "agent/supervision.h"
#include "base/text.h"
#include "vision/fence.h"

namespace browser_agent {
namespace {

RunListener reporting_to(const ToolCall& call) {
    return [&call](const RunEvent& event) {
        if (const RunListener& listener = call.lender.setup().listener) listener(event);
        if (const auto* acted = std::get_if<Acted>(&event))
            call.caller.report(fmt::format("Step {}: {}", acted->step, shorten(acted->words, 160)));
    };
}

// Null if the task is to have a browser context of its own, as `run` would give it.
LentBrowser* own_connection_for(ToolCall& call) {
    // Only a connection has the gate that the person's browser needs.
    const bool is_persons = !call.lender.setup().resources.options.cdp_url.empty();
    LentBrowser* const own = is_persons ? &call.open_own_connection() : nullptr;
    call.leave_turn();
    return own;
}

ToolAnswer answer_for(const RunResult& run) {
    // The steps are in the run's folder, and would fill the caller's context.
    ToolAnswer answer{.data = run};
    for (const char* detail : {"version", "task", "name", "startedAt", "initialActions", "steps", "error"})
        answer.data.erase(detail);
    const std::string result = run.result.is_string() ? run.result.get<std::string>() : to_text(run.result, 2);
    if (run.success()) {
        answer.text = fenced("results", defused(result));
    } else {
        answer.error =
            Error(run.error.value_or(Code::ToolFailed), "The task ended ({}): {}", name_of(run.stop_reason), result)
                .with(Committed::Unknown);
    }
    return answer;
}

// A run opens its start page unasked, as the operator gave it. Here the caller may have, in startUrl or in the task.
void confirm_start(const Task& task, const Resources& resources, const std::string& url, const Progress& progress) {
    const auto actions = opening_actions(task, resources.options);
    if (!resources.options.confirm || actions == opening_actions(Task(), resources.options)) return;
    const auto refusal = ask_approval(actions, task.text, {.url = url}, resources, progress);
    if (!refusal) return;
    throw Error(Code::ApprovalDenied, "The user refused the start page, so the task did not begin.{}",
                refusal->from_user.empty() ? "" : " They said: " + refusal->from_user);
}

ToolAnswer do_task(ToolCall& call) {
    const Task task{.text = text_at(call.fields, "task"), .start_url = text_at(call.fields, "startUrl")};
    if (trim(task.text).empty()) throw Error(Code::InvalidAction, "\"task\" is empty. Say what to do, in plain words.");
    const LenderSetup& shared = call.lender.setup();
    const bool goes_on = call.fields.contains(connection_field) || call.lender.connection_count() == 1;
    LentBrowser* const lent = goes_on ? &call.browser() : own_connection_for(call);
    Backend& backend = lent != nullptr ? lent->backend() : call.lender.backends().choose("", call.progress);

    Options options = backend.options();
    if (lent != nullptr) lent->admit_reading(call.progress);
    if (goes_on) {
        // The connection began with these.
        options.start_url.clear();
        options.initial_actions = nullptr;
    }
    const Resources resources{.options = options,
                              .environment = shared.resources.environment,
                              .ask_person = call.caller.person(),
                              .secrets = shared.resources.secrets,
                              .storage_state = newest_storage_state(shared.resources),
                              .log = shared.resources.log};
    check_options(resources);
    confirm_start(task, resources, lent != nullptr ? lent->driver().url() : "about:blank", call.progress);

    std::shared_ptr<Browser> browser;
    RunSetup setup{
        .resources = resources,
        .models = call.lender.models(call.caller, call.progress),
        .browser = [&](const Progress& progress) -> Browser& { return *(browser = backend.browser(progress)); },
        .log = shared.resources.log,
        .listener = reporting_to(call)};
    if (lent != nullptr) {
        setup.supervision.admit_action = std::bind_front(&LentBrowser::admit, lent);
        setup.supervision.admit_reading = std::bind_front(&LentBrowser::admit_reading, lent);
        setup.borrowed_driver = [lent](const Resources& of_run) -> Driver& {
            lent->resources().extraction_model = of_run.extraction_model;
            return lent->driver();
        };
    }
    return answer_for(run_task(task, FlowUse(), setup, call.caller.stop).result);
}

}  // namespace

std::vector<ToolSpec> task_tools() {
    using enum FieldType;
    return {{{"run_task", "", {{"task", Text, true}, {"startUrl", Text}}, Effect::ChangesBrowser},
             "Has this server's own model do a whole task, and gives the result. Needs no connection",
             do_task,
             Scope::AnyConnection}};
}

}  // namespace browser_agent
