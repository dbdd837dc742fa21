// The `confirm` option: a person sees each step that would change something, and says yes, no or what to do instead.
#pragma once

#include <optional>
#include <span>

#include "agent/actions/action.h"
#include "agent/actions/outcome.h"
#include "vision/observation.h"

namespace browser_agent {

// Nothing if the actions may run; else the refusal, with any correction. Throws Interrupted if the person has left.
[[nodiscard]] std::optional<Outcome> ask_approval(std::span<const Json> actions, const std::string& goal,
                                                  const Observation& observation, const Resources& resources,
                                                  const Progress& progress);

}  // namespace browser_agent
