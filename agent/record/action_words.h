// An action in words that still make sense once its page is gone.
#pragma once

#include <string>

#include "agent/actions/outcome.h"
#include "base/json_fwd.h"
#include "vision/observation/observation.h"

namespace browser_agent {

// 'type textbox "Email" text="ann@example.com"', where the action said index 13.
[[nodiscard]] std::string plain_words(const Json& action, const Observation& observation);
// For a caption, since the picture may have to mask that text.
[[nodiscard]] std::string words_without_typed_text(Json action, const Observation& observation);

// As outcome_text, to follow those words. After 'click button "Pay"', 'Clicked button "Pay".' is no news. After a point
// or a phrase it is.
[[nodiscard]] std::string brief_outcome_text(Outcome outcome);

// The same for two actions that would do the same, whatever indices and wording they came with.
[[nodiscard]] std::string essence_of(const Action& action, const Observation& observation);

}  // namespace browser_agent
