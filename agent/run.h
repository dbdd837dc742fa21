// One task, from its start to its result.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "agent/actions/action.h"
#include "agent/events.h"
#include "agent/flow/flow.h"
#include "agent/supervision.h"
#include "agent/task.h"
#include "cdp/browser.h"
#include "vision/models/models.h"

namespace browser_agent {

class Driver;

// What runs may share.
struct RunSetup {
    Resources resources;
    Models models;
    std::function<Browser&(const Progress&)> browser;
    RunListener listener;
    // If set, the run works in the tabs of this driver, which outlives it, and `browser` is not called.
    std::function<Driver&(const Resources&)> borrowed_driver;
    Supervision supervision;
};

struct FlowRun {
    RunResult result;
    std::optional<Flow> flow;  // After a success: the recorded flow, or the replayed one if it had to change.
};

// The operator's own start URL, which secrets without domains are bound to: the option, else one in the task's
// template. Empty if there is none, or if a variable decides its site. Throws BadInput.
[[nodiscard]] std::string start_url_for(const std::string& task, const Options& options);

// Opening the start URL, and then the `initialActions`. The task's own comes first, then the option, the flow's, and
// one in the task's words. Throws BadInput.
[[nodiscard]] std::vector<Json> opening_actions(const Task& task, const Options& options, const Flow* flow = nullptr);

// Throws BadInput for options that cannot work, so that nothing is started or paid for in vain.
void check_options(const Resources& resources);

// Throws only if the run's folder cannot be made. Whatever ends the run after that is in the result.
// Runs on different threads may share the flow and the setup.
[[nodiscard]] FlowRun run_task(const Task& task, const FlowUse& use, const RunSetup& setup,
                               const std::stop_token& stop);

}  // namespace browser_agent
