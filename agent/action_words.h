// An action in words that still make sense once its page is gone.
#pragma once

#include <string>

#include "base/json_fwd.h"
#include "vision/observation.h"

namespace browser_agent {

// 'type textbox "Email" text="ann@example.com"', where the action said index 13.
[[nodiscard]] std::string plain_words(const Json& action, const Observation& observation);

// The same for two actions that would do the same, whatever indices and wording they came with.
[[nodiscard]] std::string essence_of(const Json& action, const Observation& observation);

}  // namespace browser_agent
