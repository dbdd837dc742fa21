// With `confirm`, the person sees what is about to change something, and may refuse it.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "agent/dispatch/driver.h"

namespace browser_agent {

// Nothing if they agree, or if none of the actions changes anything. Throws ApprovalDenied if nobody can be asked, and
// Interrupted if they have left.
[[nodiscard]] std::optional<Outcome> ask_to_confirm(std::span<const Action> actions, const std::string& goal,
                                                    const Observation& seen, const Resources& resources,
                                                    const Progress& progress);

// The controls that the action names, as they are now. A program acts many times between two observations, and also on
// elements that none lists.
[[nodiscard]] Observation controls_named_in(const Action& action, Driver& driver, const Progress& progress);
// Those of them that the observation lacks, without a look at the whole page.
void add_controls_named_in(const Action& action, Driver& driver, Observation& observation, const Progress& progress);

}  // namespace browser_agent
