// The growing result of a run. Each thing that is written into it also goes out as an event.
#pragma once

#include <string>

#include "agent/events.h"
#include "agent/run_folder.h"

namespace browser_agent {

class Journal {
public:
    // Makes the run's folder, or throws FileSystem.
    Journal(const std::string& task, const std::string& model, const Options& options, const Log& log,
            RunListener listener);

    [[nodiscard]] int step() const { return static_cast<int>(run_.steps.size()); }
    // What went wrong in the newest step.
    [[nodiscard]] std::string last_failure() const;
    [[nodiscard]] fs::path downloads_folder() const { return folder_.path() / "downloads"; }

    // A step begins with its observation, and is dropped again if the run ends before the model has answered.
    void observed(const std::string& url, std::string text, Clock::duration took);
    void photographed(const Picture& picture);
    void model_called(std::string_view purpose, const Completion& completion, Duration took);
    void model_failed(Duration took) { run_.model_time += took; }
    void decided(const Decision& decision, std::string problem);
    void acted(const std::string& words, const Outcome& outcome, Duration took);

    struct Ending {
        StopReason reason = StopReason::Error;
        Json result;
        std::optional<Code> error;
    };
    struct LastSight {
        std::string url;
        std::optional<Picture> picture;
        std::vector<fs::path> downloads;
    };
    [[nodiscard]] RunResult close(Ending ending, const LastSight& sight);

private:
    void emit(const RunEvent& event);

    Clock::time_point started_ = Clock::now();
    RunFolder folder_;
    RunListener listener_;
    RunResult run_;
};

}  // namespace browser_agent
