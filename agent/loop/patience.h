// Tells waiting for work in progress, which is no loop, from waiting on a page where nothing is going to happen.
#pragma once

#include <span>

#include "agent/actions/action.h"
#include "vision/observation/observation.h"

namespace browser_agent {

class Patience {
public:
    void observed(const Observation& observation, bool follows_input, Clock::time_point now);
    // Whether a step of these actions only waits, and has reason to.
    [[nodiscard]] bool excuses(std::span<const Action> actions, const Observation& observation,
                               Clock::time_point now) const;

private:
    Clock::time_point last_change_;
    bool input_had_effect_ = false;
};

}  // namespace browser_agent
