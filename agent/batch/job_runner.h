// Runs jobs with what they share: secrets, a saved login, models, browsers and flows.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "agent/batch/browser_pool.h"
#include "agent/batch/flow_cache.h"
#include "agent/batch/job.h"
#include "agent/batch/shared_budget.h"
#include "agent/batch/shared_login.h"
#include "agent/batch/start_gate.h"
#include "agent/run.h"

namespace browser_agent {

struct JobControls {
    SharedBudget shared_budget;
    std::function<void()> before_start = [] {};  // Called once the job has its browser.
    // Called before the first action that may change the site. If it throws, the action is not done.
    std::function<void(const Progress&)> before_acting = [](const Progress&) {};
    std::stop_token stop;
    std::stop_token closing;  // Keeps the job from starting, but does not end it.
};

struct JobRules {
    StartRules starts;
    std::optional<Duration> step_wait;  // In place of a replay's own.
};

// Any thread may call it.
class JobRunner {
public:
    // `models` may be empty if the flows need none. `listener` hears every run, on its thread, and may be empty.
    JobRunner(Resources resources, Models models, FlowSettings flows, const JobRules& rules, RunListener listener);

    // A job whose browser dies is tried again, but only if it has not acted.
    [[nodiscard]] JobReport run(const Job& job, const JobControls& controls);

    // For a job that is given up without a run.
    [[nodiscard]] JobReport give_up(const Job& job, const Error& reason) const;

private:
    struct Try {
        RunOutput run;
        bool got_no_browser = false;
        bool lost_browser = false;
        bool acted = false;
        bool outwaited_model = false;
    };

    void run_until_settled(const Job& job, const JobControls& controls, JobReport& report);
    [[nodiscard]] Try try_once(const Job& job, const FlowCache::Lease& lease, const JobControls& controls);
    [[nodiscard]] std::optional<Error> obstacle_shown_by(const Try& last);

    Resources resources_;
    Models models_;
    RunListener listener_;
    BrowserPool browsers_;
    code_mode::Sandbox sandbox_{resources_.options, resources_.environment};
    FlowCache flows_;
    std::optional<Duration> step_wait_;
    StartGate gate_;
    SharedLogin login_;
    std::atomic<bool> model_has_answered_ = false;
    std::atomic<int> model_failures_in_a_row_ = 0;
};

}  // namespace browser_agent
