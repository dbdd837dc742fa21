// A run in tabs whose owner has a say in each step.
#pragma once

#include <functional>
#include <stop_token>

#include "base/json.h"
#include "base/progress.h"

namespace browser_agent {

struct FlowRun;
struct FlowUse;
struct RunSetup;
struct Task;

// Both refuse by throwing. That fails an action, and ends a run that may not read its current tab.
struct Supervision {
    std::function<void(const Json& action, const Progress&)> admit_action = [](const Json&, const Progress&) {};
    std::function<void(const Progress&)> admit_reading = [](const Progress&) {};
};

// Otherwise the same as run_task.
[[nodiscard]] FlowRun run_supervised(const Task& task, const FlowUse& use, const RunSetup& setup,
                                     const Supervision& supervision, const std::stop_token& stop);

}  // namespace browser_agent
