// Finds the actions in whatever a model answered.
#pragma once

#include <string_view>

#include "agent/record/decision.h"

namespace browser_agent {

// Takes one action, a list or an envelope, also inside prose, fences or after a <think> block, and forgives trailing
// commas and raw line breaks. Never takes a part of JSON that was cut off, nor an answer twice that was given twice.
// Throws InvalidAction, in words for the model, if there is no action.
[[nodiscard]] Decision parse_reply(std::string_view reply);

}  // namespace browser_agent
