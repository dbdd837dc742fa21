// From a run's folder, and the options of the call that names it, to a run that can go on.
#pragma once

#include <filesystem>
#include <string>

#include "agent/record/earlier_run.h"
#include "agent/resume/kept_options.h"
#include "agent/resume/resume_point.h"
#include "base/log.h"
#include "base/os/line_file.h"

namespace browser_agent {

struct Resumption {
    LineFile lock;  // No other process works in the folder while this lives.
    GivenOptions given;
    Options options;  // Read from `given`, and with the kept login as their storage state.
    ResumePoint point;
    EarlierRun earlier;
    std::string further_task;
    std::string new_start_url;  // Is opened in place of the tabs.
    bool has_lost_login = false;
};

// Moves the process into the directory that the run worked in, as its options may hold relative paths and commands.
// What it cannot restore is warned of. Throws BadInput, also while the run is still going.
[[nodiscard]] Resumption prepare_resumption(const std::filesystem::path& run_dir, const std::string& further_task,
                                            const GivenOptions& given, const Environment& environment, const Log& log);

}  // namespace browser_agent
