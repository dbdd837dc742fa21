// The one list of actions. The prompt, the reply schema, MCP's tools and the checking of replies all come from it.
#pragma once

#include <vector>

#include "agent/actions/action.h"

namespace browser_agent {

// Without those that are for programs alone.
[[nodiscard]] std::vector<const ActionSpec*> listed_actions();
// Those of them that the options allow.
[[nodiscard]] std::vector<const ActionSpec*> offered_actions(const Resources& resources);

}  // namespace browser_agent
