// One task, from its start to its result.
#pragma once

#include <functional>
#include <string>

#include "agent/actions/action.h"
#include "agent/events.h"
#include "cdp/browser.h"
#include "vision/models/models.h"

namespace browser_agent {

// What runs may share.
struct RunSetup {
    Resources resources;
    Models models;
    std::function<Browser&(const Progress&)> browser;
    Log log;
    RunListener listener;
};

// The operator's own start URL: the option, else one in the task. Empty if there is none. Throws BadInput.
[[nodiscard]] std::string start_url_for(const std::string& task, const Options& options);

// Opening the start URL, and then the `initialActions`.
[[nodiscard]] std::vector<Json> opening_actions(const std::string& task, const Options& options);

// Throws BadInput for options that cannot work, so that nothing is started or paid for in vain.
void check_options(const Resources& resources);

// Throws only if the run's folder cannot be made. Whatever ends the run after that is in the result.
[[nodiscard]] RunResult run_task(const std::string& task, const RunSetup& setup, const std::stop_token& stop);

}  // namespace browser_agent
