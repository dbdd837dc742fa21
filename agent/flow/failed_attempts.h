// Keeps one run's detours out of a flow. A refused attempt that was replayed beside its retry would order twice.
#pragma once

#include <vector>

#include "agent/flow/flow_builder.h"

namespace browser_agent {

// Empties the steps of each attempt that a server refused, and that was then repeated. There is a step for each action.
void leave_out_failed_attempts(const std::vector<RecordedAction>& recording, std::vector<FlowStep>& steps);

// A form that was sent twice may have been turned down in words alone. Only a model can tell whether the next run
// needs the second time, so a hand-over takes the place of the steps that lead to it.
void hand_over_second_sending(const std::vector<RecordedAction>& recording, std::vector<FlowStep>& steps);

// Empties the steps that signed in on the way to the start page. With a saved login, the next run begins there.
void leave_out_sign_in(const std::vector<RecordedAction>& recording, const std::string& start_url,
                       std::vector<FlowStep>& steps);

}  // namespace browser_agent
