// Finds the actions in whatever a model answered.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace browser_agent {

struct Decision {
    // No prompt asks for these two. They are kept for the run's record where a model volunteers them.
    std::string thinking;
    std::string evaluation;
    std::optional<std::string> memory;
    std::string goal;
    std::vector<Json> actions;  // Objects, each with a text at "action". Their fields are not checked yet.
};

// Takes one action, a list or an envelope, also inside prose, fences or after a <think> block, and forgives trailing
// commas and raw line breaks. Never takes a part of JSON that was cut off, nor an answer twice that was given twice.
// Throws InvalidAction, in words for the model, if there is no action.
[[nodiscard]] Decision parse_reply(std::string_view reply);

}  // namespace browser_agent
