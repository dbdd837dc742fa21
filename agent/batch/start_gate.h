// When the next job may start: no faster than the rate, and not while jobs keep failing for one cause.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "agent/batch/failure_cause.h"
#include "base/cleanup.h"
#include "base/log.h"
#include "base/progress.h"

namespace browser_agent {

inline constexpr int most_common_failures = 3;
inline constexpr int most_row_failures = 20;

struct StartRules {
    Duration interval{};                   // The least time between two starts.
    std::optional<int> failures_in_a_row;  // For every cause, in place of the two above. 0 never pauses.
    Duration first_pause = 10s;            // Each further one is three times as long.
};

// After a pause one job is tried alone. If that fails in the same way after each of three pauses, no more start.
// Any thread may call it.
class StartGate {
public:
    // To be kept until the job has ended.
    struct Pass {
        bool is_trial = false;
        Cleanup ending;
    };

    StartGate(StartRules rules, Log log) : rules_(rules), log_(std::move(log)) {}

    // Throws Interrupted, or why no more jobs are to start.
    [[nodiscard]] Pass enter(const std::stop_token& stop);
    void note(const Pass& pass, const Json& result);

private:
    struct Streak {
        Cause cause = Cause::Other;
        std::string site;  // Empty once the jobs have differed in it.
        int failures = 0;
        int pauses = 0;
        std::optional<Clock::time_point> paused_until;
        bool is_pause_told = false;
    };

    [[nodiscard]] bool is_too_long(const Streak& streak) const;
    [[nodiscard]] Duration pause_length() const;

    StartRules rules_;
    Log log_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    unsigned changes_ = 0;
    Clock::time_point next_start_;
    Streak streak_;
    bool is_trial_under_way_ = false;
};

}  // namespace browser_agent
