// The folder that one run has to itself: its events, its pictures, its downloads and its result.
#pragma once

#include <vector>

#include "agent/record/events.h"
#include "base/log.h"
#include "base/os/files.h"
#include "base/os/line_file.h"
#include "config/options.h"
#include "vision/picture.h"

namespace browser_agent {

// Only making it can throw. A write that fails later is logged once, since the run's result matters more.
class RunFolder {
public:
    // A run that is resumed goes on in the folder of `earlier`, which its caller has locked.
    RunFolder(const Options& options, Log log, const RunResult* earlier = nullptr);

    [[nodiscard]] const fs::path& path() const { return path_; }

    // Returns where, or an empty path.
    fs::path save(std::string_view stem, const Picture& picture);
    void record(const RunEvent& event);

private:
    void make();
    void reopen();
    bool try_to(const std::function<void()>& write);

    Log log_;
    fs::path path_;
    std::vector<LineFile> event_files_;
    Clock::time_point started_ = Clock::now();
    bool has_warned_ = false;
};

}  // namespace browser_agent
