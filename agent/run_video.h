// The video of a run. Its events give the captions, and video.json in its folder tells where each step is.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "agent/dispatch/driver.h"
#include "agent/record/events.h"
#include "agent/record/journal.h"
#include "base/os/files.h"
#include "vision/video/recorder.h"

namespace browser_agent {

// Does nothing unless the options ask for a video. A failure is logged, and the run goes on.
class RunVideo {
public:
    explicit RunVideo(const Resources& resources) : resources_(resources) {}

    // For every event of the run, from its first.
    void note(const RunEvent& event);
    // The driver must last until finish.
    void start(Driver& driver);
    // Returns the video's path, or an empty one.
    [[nodiscard]] fs::path finish(const Journal::Ending& ending);

private:
    void place_step(int step, Duration position);
    void write_index() const;

    const Resources& resources_;
    std::string task_;
    fs::path run_dir_;
    std::string name_;
    fs::path file_;
    const Observer* observer_ = nullptr;
    std::map<int, Duration> steps_;
    int undecided_actions_ = 0;
    std::optional<Recorder> recorder_;
};

}  // namespace browser_agent
