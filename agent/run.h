// One task, from its start to its result. This is what a program that embeds the agent calls.
#pragma once

#include <functional>
#include <optional>

#include "agent/code_mode/sandbox.h"
#include "agent/dispatch/dispatcher.h"
#include "agent/flow/lesson.h"
#include "agent/record/events.h"
#include "agent/setup.h"
#include "agent/task/task.h"
#include "cdp/browser.h"
#include "vision/models/models.h"

namespace browser_agent {

struct Resumption;

struct RunRequest {
    Task task;
    FlowUse flows;
    std::optional<Models> models;  // In place of those that the options name.
    RunListener listener;
    const Resumption* resumed = nullptr;  // The run to go on with. The task is then that of its point.
};

struct RunOutput {
    RunResult result;
    std::optional<Lesson> lesson;  // After a success, if FlowUse::records. `learn` makes a flow of it, or mends one.
};

// Sets everything up, and does the task in a browser of its own. Throws for what is wrong before the run begins.
// Whatever ends the run after that is in the result.
[[nodiscard]] RunOutput run_task(const RunRequest& request, Options options, const Host& host);

// For many runs, which share what was set up once.
struct RunSetup {
    Resources resources;
    Models models;
    std::function<Browser&(const Progress&)> browser;
    RunListener listener;
    ActionHook before_action;
    // May be empty. The dispatcher lasts until the listener has heard of the run's end.
    std::function<void(const Dispatcher&)> on_browser_ready;
    // If set, the run works in the tabs of this dispatcher, behind its gate, and `browser` is not called.
    std::function<const Dispatcher&(const Resources&)> borrowed;
    bool is_alone = false;  // And so no job of a batch.
    const Resumption* resumed = nullptr;
    std::function<bool()> wants_takeover;   // As in Host.
    code_mode::Sandbox* sandbox = nullptr;  // For programs. Without it, a run that has one starts its own.
};

// Throws only if the run's folder cannot be made. Runs on different threads may share the flow and the setup.
[[nodiscard]] RunOutput run_task(const Task& task, const FlowUse& use, const RunSetup& setup,
                                 const std::stop_token& stop);

}  // namespace browser_agent
