// Models that a job waits for through an outage, since a job that gave up halfway could not safely be run again.
#pragma once

#include <functional>

#include "base/log.h"
#include "vision/models/models.h"

namespace browser_agent {

struct OutageRules {
    std::function<bool()> is_worth_waiting;
    std::function<void()> on_outlasted;  // The job's time has run out, and the call fails with ModelUnavailable.
    Duration interval = 15s;             // Between one round of retries and the next.
    Log log;
};

// The same models, which ask again for as long as the call's Progress allows.
[[nodiscard]] Models with_patience(const OutageRules& rules, const Models& models);

}  // namespace browser_agent
