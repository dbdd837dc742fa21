#include "agent/run_video.h"

#include <fmt/format.h>

#include <chrono>
#include <variant>
#include <vector>

#include "agent/actions/handlers/keyboard.h"
#include "agent/record/action_words.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr int index_version = 1;
constexpr std::string_view index_name = "video.json";

std::string aim_of(const Decision& decision, const Observation& observation) {
    if (!trim(decision.goal).empty()) return decision.goal;
    std::vector<std::string> actions;
    for (const Json& action : decision.actions) actions.push_back(words_without_typed_text(action, observation));
    return join(actions, ", ");
}

Caption closing_caption(const Journal::Ending& ending) {
    const std::string text = plain_text(ending.result);
    if (ending.reason == StopReason::Done) return {"Done", text, Caption::Tone::Success};
    return {ending.reason == StopReason::Fail ? "Failed" : "Stopped", text, Caption::Tone::Failure};
}

}  // namespace

void RunVideo::note(const RunEvent& event) {
    if (const auto* started = std::get_if<RunStarted>(&event)) {
        task_ = started->run.task;
        run_dir_ = started->run.run_dir;
        // A run's folder has a name that no other has.
        name_ = run_dir_.filename();
        if (started->is_resumed) name_ += fmt::format("-from-step-{}", started->run.step_count() + 1);
    }
    if (!recorder_) return;
    if (const auto* observed = std::get_if<Observed>(&event)) place_step(observed->step, recorder_->begin_wait());
    if (const auto* decided = std::get_if<Decided>(&event)) {
        const Caption caption{fmt::format("Step {}", decided->step), aim_of(decided->decision, observer_->shown())};
        place_step(decided->step, recorder_->caption(caption));
    }
    // Initial and replayed actions belong to no step. The first opens the page, and leaves the task to be read.
    if (const auto* acting = std::get_if<Acting>(&event); acting && acting->step == 0 && ++undecided_actions_ > 1) {
        const bool types = acting->action.as<TypeAction>() != nullptr || acting->action.spec().has_parts;
        recorder_->caption(
            {fmt::format("Action {}", undecided_actions_),
             types ? words_without_typed_text(acting->action.json(), observer_->shown()) : acting->words});
    }
}

void RunVideo::start(Driver& driver) {
    const Options& options = resources_.options;
    if (options.video.folder.empty()) return;
    const fs::path file = (fs::absolute(options.video.folder) / (name_ + ".webm")).lexically_normal();
    try {
        make_untracked_directory(file.parent_path());
        recorder_.emplace(Subject{driver.context(), resources_.secrets.redactor(), driver.secret_typing()}, file,
                          options, resources_.log);
        file_ = file;
        observer_ = &driver.observer();
        recorder_->caption({"Task", task_});
        write_index();
    } catch (const Error& error) {
        resources_.log.warn("{} The run goes on without a video.", error.what());
    }
}

fs::path RunVideo::finish(const Journal::Ending& ending) {
    if (recorder_) recorder_->finish(closing_caption(ending));
    recorder_.reset();
    std::error_code ignored;
    if (file_.empty() || fs::exists(file_, ignored)) return file_;
    fs::remove(run_dir_ / index_name, ignored);  // Not even the first frame could be written.
    return {};
}

void RunVideo::place_step(int step, Duration position) {
    steps_[step] = position;
    write_index();
}

void RunVideo::write_index() const {
    Json index{{"version", index_version}, {"path", file_}, {"steps", Json::array()}};
    for (const auto& [step, position] : steps_)
        index["steps"].push_back({{"step", step}, {"seconds", std::chrono::duration<double>(position).count()}});
    try {
        write_atomically(run_dir_ / index_name, to_text(index) + '\n', Readers::Anyone, Durability::Cached);
    } catch (const Error& error) {
        resources_.log.debug("{}", error.what());  // The run's folder warns of its own failures.
    }
}

}  // namespace browser_agent
