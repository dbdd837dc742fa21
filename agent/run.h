// One task, from its start to its result.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "agent/actions/action.h"
#include "agent/events.h"
#include "agent/flow/flow.h"
#include "agent/start.h"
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

// Throws BadInput for options that cannot work, so that nothing is started or paid for in vain.
void check_options(const Resources& resources);

// Throws only if the run's folder cannot be made. Whatever ends the run after that is in the result.
// Runs on different threads may share the flow and the setup.
[[nodiscard]] FlowRun run_task(const Task& task, const FlowUse& use, const RunSetup& setup,
                               const std::stop_token& stop);

}  // namespace browser_agent
