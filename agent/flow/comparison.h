// What two recordings of one task teach together.
#pragma once

#include <vector>

#include "agent/flow/flow.h"

namespace browser_agent {

// Returns whether both go the same way. If so, the parts of addresses along it that differ become wildcards in `later`.
bool reconcile(const std::vector<FlowStep>& earlier, std::vector<FlowStep>& later);

}  // namespace browser_agent
