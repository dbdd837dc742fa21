// The say that the owner of borrowed tabs has in each step of a run.
#pragma once

#include <functional>

#include "base/json.h"
#include "base/progress.h"

namespace browser_agent {

// Both refuse by throwing. That fails an action, and ends a run that may not read its current tab.
struct Supervision {
    std::function<void(const Json& action, const Progress&)> admit_action = [](const Json&, const Progress&) {};
    std::function<void(const Progress&)> admit_reading = [](const Progress&) {};
};

}  // namespace browser_agent
