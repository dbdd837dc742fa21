// The growing result of a run. Each thing that is written into it also goes out as an event.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "agent/actions/resources.h"
#include "agent/record/events.h"
#include "agent/record/run_folder.h"

namespace browser_agent {

class Journal {
public:
    // Makes the run's folder, or throws FileSystem.
    Journal(const std::string& task, const std::string& model, const Resources& resources, RunListener listener);
    // Goes on with the result, and in the folder, of a run that has stopped. The task may be empty.
    Journal(RunResult earlier, const std::string& further_task, const std::string& model, const Resources& resources,
            RunListener listener);

    [[nodiscard]] int step() const { return static_cast<int>(run_.step_count()); }
    [[nodiscard]] int last_step() const { return last_step_; }
    [[nodiscard]] const RunResult& so_far() const { return run_; }
    // What went wrong in the newest step.
    [[nodiscard]] std::string last_failure() const;
    [[nodiscard]] const fs::path& folder() const { return folder_.path(); }

    // A step begins with its observation, and is dropped again if the run ends before anything was billed or done.
    void observed(const std::string& url, std::string text, Clock::duration took);
    void photographed(const Picture& picture);
    void model_called(std::string_view purpose, PromptText shown, Completion completion, Duration took,
                      std::string_view failure = {});
    void decided(const Decision& decision, std::string problem);
    void acting(const std::string& words, const Action& action, const std::vector<Mark>& target);
    void acted(const std::string& words, const Outcome& outcome, Duration took);
    void left_out(std::size_t count, const std::string& reason) { emit(ActionsLeftOut{step(), count, reason}); }
    void set_done_by(DoneBy done_by) { run_.done_by = done_by; }
    void warn(const std::string& warning);
    void taken_over() { emit(TakenOver{step()}); }
    void handed_back(const std::string& note, Duration took) { emit(HandedBack{step(), note, took}); }
    void filmed(fs::path video) { run_.video = std::move(video); }

    struct Ending {
        StopReason reason = StopReason::Error;
        Json result;
        std::optional<Code> error;
    };
    struct FinalState {
        std::string url;
        std::optional<Picture> picture;
        std::vector<fs::path> downloads;
        std::vector<UnfinishedDownload> unfinished_downloads;
        std::string login_not_saved;
        std::vector<fs::path> files;
    };
    [[nodiscard]] RunResult close(Ending ending, const FinalState& state);

private:
    void begin(const RunStarted& started);
    void note_field(const SpoiltValue& value);
    void emit(const RunEvent& event);

    Clock::time_point started_ = Clock::now();
    Log log_;
    const Redactor& redactor_;
    RunFolder folder_;
    RunListener listener_;
    RunResult run_;
    int last_step_ = 0;
    std::map<std::string, std::string> system_prompts_;  // The last for each purpose.
};

}  // namespace browser_agent
