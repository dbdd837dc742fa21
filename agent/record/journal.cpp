#include "agent/record/journal.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <utility>

#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/reading.h"
#include "base/text.h"
#include "vision/observation/under_way.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_warnings = 10;
constexpr std::size_t longest_warning = 500;

std::string local_time_now() {
    std::string text = fmt::format("{:%FT%T%z}", fmt::localtime(std::time(nullptr)));
    return text.insert(text.size() - 2, ":");
}

}  // namespace

Journal::Journal(const std::string& task, const std::string& model, const Resources& resources, RunListener listener)
    : log_(resources.log),
      redactor_(resources.secrets.redactor()),
      folder_(resources.options, resources.log),
      listener_(std::move(listener)),
      run_{.name = resources.options.name,
           .task = task,
           .model = model,
           .started_at = local_time_now(),
           .run_dir = folder_.path()} {
    begin({run_, resources.options});
}

Journal::Journal(RunResult earlier, const std::string& further_task, const std::string& model,
                 const Resources& resources, RunListener listener)
    : started_(Clock::now() - earlier.duration),
      log_(resources.log),
      redactor_(resources.secrets.redactor()),
      folder_(resources.options, resources.log, &earlier),
      listener_(std::move(listener)),
      run_(std::move(earlier)) {
    run_.model = model;
    if (!further_task.empty()) run_.further_tasks.push_back(further_task);
    begin({run_, resources.options, true, further_task});
}

void Journal::begin(const RunStarted& started) {
    last_step_ = started.last_step();
    emit(started);
}

std::string Journal::last_failure() const {
    const StepRecord& last = run_.steps.back();
    return last.actions.empty() ? last.problem : outcome_text(last.actions.back());
}

void Journal::observed(const std::string& url, std::string text, Clock::duration took) {
    run_.steps.push_back({.url = url});
    emit(Observed{step(), url, std::move(text), took});
}

void Journal::photographed(const Picture& picture) {
    if (run_.steps.empty()) {
        // A replayed action belongs to no step.
        folder_.save(fmt::format("action-{:03}", run_.initial_actions.size() + 1), picture);
    } else {
        run_.steps.back().screenshot = folder_.save(fmt::format("step-{:03}", step()), picture);
    }
}

void Journal::model_called(std::string_view purpose, PromptText shown, Completion completion, Duration took,
                           std::string_view failure) {
    run_.usage += completion.usage;
    if (completion.usage.calls > 0) run_.usage_by_model[completion.model] += completion.usage;
    run_.model_time += took;
    if (!run_.steps.empty()) run_.steps.back().usage += completion.usage;
    if (std::exchange(system_prompts_[std::string(purpose)], shown.system) == shown.system) shown.system.clear();
    completion.text = redactor_.redact(completion.text);
    emit(ModelCalled{step(), purpose, completion, took, shown, failure});
}

void Journal::decided(const Decision& decision, std::string problem) {
    run_.steps.back().goal = decision.goal;
    run_.steps.back().problem = std::move(problem);
    emit(Decided{step(), decision, run_.steps.back()});
}

void Journal::acting(const std::string& words, const Action& action, const std::vector<Mark>& target) {
    emit(Acting{step(), words, action, target});
}

void Journal::warn(const std::string& warning) {
    std::string text = shorten(redactor_.redact(warning), longest_warning);
    auto& warnings = run_.warnings;
    if (warnings.size() < most_warnings && std::ranges::count(warnings, text) == 0)
        emit(Warned{step(), warnings.emplace_back(std::move(text))});
}

void Journal::note_field(const SpoiltValue& value) {
    run_.field_history.push_back(value);
    emit(FieldChanged{step(), {value.field, redactor_.redact(value.asked), redactor_.redact(value.held)}});
}

void Journal::acted(const std::string& words, const Outcome& outcome, Duration took) {
    if (!outcome.is_in_program)
        (run_.steps.empty() ? run_.initial_actions : run_.steps.back().actions).emplace_back(outcome).picture.reset();
    const auto* typed = outcome.result_of<TypeAction>();
    if (typed != nullptr && std::ranges::count(run_.field_history, typed->field, &SpoiltValue::field) > 0)
        note_field({typed->field, typed->entry.asked, typed->entry.asked});
    if (const auto& spoilt = outcome.spoilt) {
        note_field(*spoilt);
        warn(fmt::format("{} did not keep all that was typed, and held {}.", spoilt->field, in_quotes(spoilt->held)));
    }
    for (const PageRequest& request : outcome.failures) {
        if (request.may_write()) warn(failure_sentence({request}));
    }
    if (const std::string* answer = outcome.result_of<ExtractAction>())
        run_.extracted_content.push_back(redactor_.redact(*answer));
    emit(Acted{step(), words, outcome, took});
}

RunResult Journal::close(Ending ending, const FinalState& state) {
    if (!run_.steps.empty() && run_.steps.back().usage.calls == 0 && run_.steps.back().actions.empty())
        run_.steps.pop_back();
    run_.stop_reason = ending.reason;
    run_.result = std::move(ending.result);
    run_.error = ending.error;
    run_.final_url = state.url;
    for (const fs::path& file : state.downloads) {
        if (std::ranges::count(run_.downloads, file) == 0) run_.downloads.push_back(file);
    }
    run_.unfinished_downloads = state.unfinished_downloads;
    run_.files = state.files;
    run_.login_not_saved = state.login_not_saved;
    if (state.picture) run_.final_screenshot = folder_.save("final", *state.picture);
    run_.duration = elapsed_since(started_);
    emit(RunEnded{run_});
    log_losses(run_, log_);
    return std::move(run_);
}

void Journal::emit(const RunEvent& event) {
    folder_.record(event);
    if (listener_) listener_(event);
}

}  // namespace browser_agent
