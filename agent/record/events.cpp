#include "agent/record/events.h"

#include <array>
#include <cmath>

namespace browser_agent {
namespace {

template <typename Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json prompt_json(const PromptText& shown) {
    Json prompt{{"background", shown.background}, {"current", shown.current}, {"picture", shown.has_picture}};
    if (!shown.system.empty()) prompt["system"] = shown.system;
    return prompt;
}

Json fields_of(const RunStarted& event) {
    const RunResult& run = event.run;
    const Options& options = event.options;
    Json fields{{"type", event.is_resumed ? "run_resumed" : "run_start"},
                {"version", run_format_version},
                {"task", run.task},
                {"name", run.name},
                {"model", run.model},
                {"startedAt", run.started_at},
                {"runDir", run.run_dir},
                {"viewport", {{"width", options.viewport.width}, {"height", options.viewport.height}}},
                {"budget",
                 {{"maxSteps", event.last_step()},
                  {"maxTokens", or_null(options.max_tokens)},
                  {"maxCost", or_null(options.max_cost)}}}};
    if (event.is_resumed) fields.update({{"step", run.step_count()}, {"furtherTask", event.further_task}});
    return fields;
}

Json fields_of(const Observed& event) {
    return {{"type", "observation"},
            {"step", event.step},
            {"url", event.url},
            {"observeMs", std::round(event.took.count() * 10) / 10},
            {"text", event.text}};
}

Json fields_of(const ModelCalled& event) {
    constexpr std::array finishes{"complete", "cut_off", "refused"};
    const Completion& completion = event.completion;
    return {{"type", "model_call"},
            {"step", event.step},
            {"purpose", event.purpose},
            {"model", completion.model},
            {"durationMs", event.took.count()},
            {"usage", completion.usage},
            {"finish", event.failure.empty() ? finishes.at(static_cast<std::size_t>(completion.finish)) : "failed"},
            {"error", event.failure.empty() ? Json() : Json(event.failure)},
            {"prompt", prompt_json(event.shown)},
            {"reply", completion.text}};
}

Json fields_of(const Decided& event) {
    const Decision& decision = event.decision;
    return {{"type", "decision"},
            {"step", event.step},
            {"screenshot", event.record.screenshot.empty() ? Json() : Json(event.record.screenshot)},
            {"thinking", decision.thinking},
            {"evaluation", decision.evaluation},
            {"memory", decision.memory.value_or("")},
            {"goal", decision.goal},
            {"actions", decision.actions},
            {"problem", event.record.problem.empty() ? Json() : Json(event.record.problem)}};
}

Json fields_of(const Acting& event) {
    return {{"type", "action_start"},
            {"step", event.step},
            {"name", event.action.spec().name},
            {"words", event.words},
            {"target", event.target}};
}

Json fields_of(const Acted& event) {
    Json fields{{"type", "action"},
                {"step", event.step},
                {"words", event.words},
                {"durationMs", event.took.count()},
                {"action", event.outcome}};
    if (!event.outcome.user_answer.empty()) fields["userAnswer"] = event.outcome.user_answer;
    return fields;
}

Json fields_of(const ActionsLeftOut& event) {
    return {{"type", "actions_left_out"}, {"step", event.step}, {"count", event.count}, {"reason", event.reason}};
}

Json fields_of(const FieldChanged& event) {
    const auto& [field, asked, held] = event.value;
    return {{"type", "field"}, {"step", event.step}, {"field", field}, {"asked", asked}, {"held", held}};
}

Json fields_of(const Warned& event) {
    return {{"type", "warning"}, {"step", event.step}, {"text", event.text}};
}

Json fields_of(const TakenOver& event) {
    return {{"type", "taken_over"}, {"step", event.step}};
}

Json fields_of(const HandedBack& event) {
    return {{"type", "handed_back"}, {"step", event.step}, {"note", event.note}, {"durationMs", event.took.count()}};
}

Json fields_of(const RunEnded& event) {
    Json summary = event.run;
    for (const char* told_already :
         {"version", "task", "furtherTasks", "name", "model", "startedAt", "initialActions", "steps"})
        summary.erase(told_already);
    Json fields{{"type", "run_end"}};
    fields.update(summary);
    return fields;
}

}  // namespace

Json event_json(const RunEvent& event, Duration at) {
    Json fields = std::visit([](const auto& each) { return fields_of(each); }, event);
    fields["atMs"] = at.count();
    return fields;
}

}  // namespace browser_agent
