// Keeps a run ready for `resume` as it goes: its tabs in resume.json, and its login.
#pragma once

#include <map>
#include <optional>

#include "agent/dispatch/driver.h"
#include "agent/record/events.h"
#include "agent/resume/kept_login.h"
#include "agent/resume/resume_point.h"

namespace browser_agent {

// A failure is logged, and the run goes on.
class Checkpoint {
public:
    // Without a point it does nothing.
    Checkpoint(std::optional<ResumePoint> point, const Resources& resources)
        : point_(std::move(point)), resources_(resources) {}

    // For every event of the run, from its first.
    void note(const RunEvent& event);
    // Before any page is opened. Throws BrowserUnavailable if the run began in another profile of the person's.
    void bind_to(const Browser& browser);
    // Once the tabs are the run's own. The driver must last until finish.
    void follow(Driver& driver);
    void finish();

private:
    // `seen` is the current tab, if it has just been read.
    void note_tabs(const Observation* seen);
    void write();

    std::optional<ResumePoint> point_;
    const Resources& resources_;
    std::filesystem::path run_dir_;
    std::string key_;
    Driver* driver_ = nullptr;
    std::map<int, KeptTab> tabs_;  // By number.
    std::optional<LoginKeeper> login_;
};

}  // namespace browser_agent
