// The values that recorded steps rest on without showing it. A branch is limited to those.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "agent/flow/flow_builder.h"

namespace browser_agent {

struct Limits {
    std::set<std::string> unshown;    // No step has them, which says nothing against a flow that has served without.
    std::set<std::string> doubtful;   // The model's steps use them in a way that no template can repeat.
    std::set<std::string> passwords;  // The values, and not the names, that went into private fields.
    bool starts_with_value = false;   // In the start page's address.
};

// There is a step for each action, without an action where that is left out.
[[nodiscard]] Limits limits_of(const Recording& recording, const std::vector<FlowStep>& steps,
                               const Templater& templater, const RunInputs& inputs);

// A job from a queue comes with its start URL filled in, and with the values that went into it.
[[nodiscard]] Variables variables_in_own_start(const RunInputs& inputs);

}  // namespace browser_agent
