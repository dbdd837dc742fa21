
#include "agent/dispatch/confirmation.h"
#include "agent/run.h"
#include "agent/server/tool_call.h"
#include "agent/server/tools.h"
#include "agent/start.h"
#include "base/text.h"
#include "vision/observation/fence.h"

namespace browser_agent {
namespace {

RunListener reporting_to(const ToolCall& call) {
    return [&call](const RunEvent& event) {
        if (const RunListener& listener = call.tool_server.setup().listener) listener(event);
        if (const auto* acted = std::get_if<Acted>(&event))
            call.caller.report(fmt::format("Step {}: {}", acted->step, shorten(acted->words, 160)));
    };
}

// Null if the task is to have a browser context of its own, as `run` would give it.
BrowserSession* own_connection_for(ToolCall& call) {
    // Only a connection has the gate that the person's browser needs.
    const bool is_persons = capabilities_of(call.tool_server.setup().resources.options).belongs_to_person;
    BrowserSession* const own = is_persons ? &call.open_own_connection() : nullptr;
    call.leave_queue();
    return own;
}

ToolAnswer answer_for(const RunResult& run) {
    // The steps are in the run's folder, and would fill the caller's context.
    ToolAnswer answer{.data = run};
    for (const char* detail : {"version", "task", "name", "startedAt", "initialActions", "steps"})
        answer.data.erase(detail);
    const std::string result = plain_text(run.result, 2);
    if (run.success()) {
        answer.text = fenced("results", escaped(result));
    } else {
        answer.error =
            Error(run.error.value_or(Code::ToolFailed), "The task ended ({}): {}", name_of(run.stop_reason), result)
                .with(Committed::Unknown);
    }
    for (const fs::path& file : run.files) answer.text += "\nWrote " + escaped_in_quotes(file.string());
    if (!run.warnings.empty()) answer.text += "\nWarnings:\n" + fenced("results", escaped(join(run.warnings, "\n")));
    if (!run.unfinished_downloads.empty())
        answer.text += '\n' + fenced("results", escaped(sentence_about(run.unfinished_downloads)));
    if (!run.login_not_saved.empty()) answer.text += '\n' + run.login_not_saved;
    return answer;
}

// A run opens its start page unasked, as the operator gave it. Here the caller may have, in startUrl or in the task.
void confirm_start(const Task& task, const Resources& resources, const std::string& url, const Progress& progress) {
    const auto actions = opening_actions(task, resources.options);
    if (!resources.options.confirm ||
        url_to_open(task, resources.options, nullptr) == url_to_open(Task(), resources.options, nullptr))
        return;
    const auto refusal = ask_to_confirm(actions, task.text, {.url = url}, resources, progress);
    if (!refusal) return;
    throw Error(Code::ApprovalDenied, "The user refused the start page, so the task did not begin.{}",
                refusal->user_answer.empty() ? "" : " They said: " + refusal->user_answer);
}

ToolAnswer do_task(ToolCall& call) {
    const Task task{.text = text_at(call.fields, "task"), .start_url = text_at(call.fields, "startUrl")};
    if (trim(task.text).empty()) throw Error(Code::InvalidAction, "\"task\" is empty. Say what to do, in plain words.");
    const ToolServerSetup& shared = call.tool_server.setup();
    const bool goes_on = call.fields.contains(connection_field) || call.tool_server.connection_count() == 1;
    BrowserSession* const session = goes_on ? &call.browser() : own_connection_for(call);
    Backend& backend = session != nullptr ? session->backend() : call.tool_server.backends().choose("", call.progress);

    Options options = backend.options();
    if (session != nullptr) session->dispatcher().admit_reading(call.progress);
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
    confirm_start(task, resources, session != nullptr ? session->driver().url() : "about:blank", call.progress);

    std::shared_ptr<Browser> browser;
    RunSetup setup{
        .resources = resources,
        .models = call.tool_server.models(call.caller, call.progress),
        .browser = [&](const Progress& progress) -> Browser& { return *(browser = backend.browser(progress)); },
        .listener = reporting_to(call),
        .sandbox = &call.tool_server.sandbox()};
    if (session != nullptr) {
        setup.borrowed = [session](const Resources& of_run) -> const Dispatcher& {
            session->resources().extraction_model = of_run.extraction_model;
            session->resources().secrets = of_run.secrets;
            return session->dispatcher();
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
