#include "agent/flow/flow_runner.h"

#include <fmt/format.h>

#include "agent/flow/branches.h"
#include "agent/flow/replayer.h"
#include "agent/loop/loop.h"
#include "base/json/schema.h"
#include "base/text.h"
#include "vision/page_markdown.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_page_text = 100'000;

// `start_url` is the one that is opened.
RunInputs inputs_of(const Task& task, const Flow* flow, const std::string& start_url, const Resources& resources) {
    const Options& options = resources.options;
    const Redactor& redactor = resources.secrets.redactor();
    const std::string operators = task.start_url.empty() ? redactor.redact(options.start_url) : "";
    RunInputs inputs{.task = {redactor.redact(task.text), task.variables, redactor.redact(start_url)},
                     .start_url = flow != nullptr ? flow->start_url : operators,
                     .instructions = options.instructions + '\n' + options.extend_system_message,
                     .has_own_start = !task.start_url.empty(),
                     .has_login = !options.storage_state.empty() || !options.user_data_dir.empty()};
    for (auto& [name, value] : inputs.task.variables) value = redactor.redact(value);
    return inputs;
}

// No model is there to shape the result, so a schema holds only for a page that fits it as text or as JSON.
Journal::Ending offline_ending(const std::string& text, const Json& schema) {
    if (schema.is_null() || schema_violations(schema, text).empty()) return {StopReason::Done, text};
    if (const auto value = parse_json(text); value && schema_violations(schema, *value).empty())
        return {StopReason::Done, *value};
    return {StopReason::Fail,
            "Every step was done, but the last page's text does not satisfy outputSchema. Leave out --offline, so that "
            "a model gives the result, or leave out the schema.\n\n" +
                text};
}

}  // namespace

FlowRunner::FlowRunner(const RunScope& run, Task task, const FlowUse& use, const std::string& start_url)
    : run_(run), task_(std::move(task)), use_(use) {
    RunInputs inputs = inputs_of(task_, use.replay, start_url, run.resources);
    const bool is_foreign =
        use.replay != nullptr && use.replay->task != task_.text && use.replay->task != inputs.task.text;
    if (!is_foreign && (use.records || use.replay != nullptr)) recorder_.emplace(run, std::move(inputs));
    task_.start_url = start_url;
}

Journal::Ending FlowRunner::run(bool is_open, Model* model) {
    const auto mismatch = replay(is_open);
    is_mend_ = branch_ != nullptr && mismatch;
    if (branch_ != nullptr) run_.journal.set_done_by(is_mend_ && model != nullptr ? DoneBy::Mend : DoneBy::Replay);
    if (model == nullptr && !mismatch) return offline_ending(page_text(), run_.resources.options.output_schema);
    if (model == nullptr) return {StopReason::Fail, std::string(trim(*mismatch + "\n\n" + page_text()))};

    if (use_.replay != nullptr && recorder_ && mismatch) run_.resources.log.info("{} The model takes over.", *mismatch);
    if (is_mend_) run_.journal.warn(*mismatch);
    if (branch_ != nullptr) {
        run_.conversation.add_remark(mismatch ? "The recording does not fit any further. Do what is left of the task."
                                              : "The recording is over. Check the page, and answer.");
    }
    Journal::Ending ending = Loop(run_, task_, *model, recorder_ ? &*recorder_ : nullptr)
                                 .run(mismatch ? FirstLook::WithPicture : FirstLook::ToJudge);
    is_mend_ = is_mend_ || (branch_ != nullptr && recorder_->has_models_steps());
    if (is_mend_) run_.journal.set_done_by(DoneBy::Mend);
    // A page may say "Saved" before its server has answered.
    const bool was_proved = branch_ != nullptr && !is_mend_;
    if (!was_proved && recorder_ && ending.reason == StopReason::Done && recorder_->has_lost_write(branch_))
        return {StopReason::Fail,
                "The model said done, but no server took the request that stores the work. Check the site."};
    return ending;
}

std::optional<Lesson> FlowRunner::lesson() {
    if (!recorder_ || !use_.records) return std::nullopt;
    Lesson lesson = recorder_->finish(branch_);
    lesson.is_mend = is_mend_;
    return lesson;
}

std::optional<std::string> FlowRunner::replay(bool is_open) {
    if (use_.replay == nullptr) return "There is no flow to replay.";
    if (!recorder_) return "The flow was recorded for another task.";
    const Task& told = recorder_->inputs().task;
    const Row row{told.variables, told.start_url};
    branch_ = branch_for(*use_.replay, row, use_.offline);
    if (branch_ == nullptr) return why_no_branch(*use_.replay, row);
    if (!is_open) return "The flow did not begin, as the start page or an initial action failed.";
    return Replayer(run_, *recorder_, task_, use_.timeout).play(*branch_);
}

std::string FlowRunner::page_text() const {
    try {
        const auto tab = run_.driver.context().current(run_.progress);
        return shorten(page_markdown(tab, Links::TextOnly, run_.progress), longest_page_text);
    } catch (const Error& error) {
        rethrow_if_fatal(error, run_.progress);
        return fmt::format("The page cannot be read. {}", error.what());
    }
}

}  // namespace browser_agent
