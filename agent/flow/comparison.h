// What two recordings of one task teach together.
#pragma once

#include <cstddef>
#include <vector>

#include "agent/flow/flow.h"

namespace browser_agent {

[[nodiscard]] bool only_looks(const FlowStep& step);

// Whether `later` can take the place of `earlier`, rather than tell of one run's mishap: it does nothing over again,
// and does not stop short. Its first `replayed` steps are those of `earlier`.
[[nodiscard]] bool can_replace(const std::vector<FlowStep>& earlier, const std::vector<FlowStep>& later,
                               std::size_t replayed);

// Whether `later` still has each step that entered or looked for a variable. A run that did without one, or did it
// another way, may only have had an odd value, and the next run's value would be lost.
[[nodiscard]] bool keeps_variable_steps(const Flow& earlier, const Flow& later);

// Returns whether both go the same way. If so, the parts of addresses along it that differ become wildcards in `later`.
bool reconcile(const std::vector<FlowStep>& earlier, std::vector<FlowStep>& later);

}  // namespace browser_agent
