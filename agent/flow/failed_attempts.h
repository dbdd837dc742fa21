// Keeps an attempt that the page turned down out of a flow. Replayed beside its retry, it would place a second order.
#pragma once

#include <string_view>
#include <vector>

#include "agent/flow/flow_builder.h"

namespace browser_agent {

// Only in so many words: "error" or "failed" is ordinary content on the second page of a list.
[[nodiscard]] bool asks_to_retry(std::string_view text);

// Empties the steps of each attempt after which the page asked for a retry, and got one. There is a step for each
// action.
void leave_out_failed_attempts(const std::vector<RecordedAction>& recording, std::vector<FlowStep>& steps);

// A form that was sent twice may have been turned down in words that asks_to_retry does not know. Only a model can tell
// whether the next run needs the second time, so a hand-over takes the place of the steps that lead to it.
void hand_over_second_sending(const std::vector<RecordedAction>& recording, std::vector<FlowStep>& steps);

}  // namespace browser_agent
