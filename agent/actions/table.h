// The one list of actions. The prompt, the reply schema and the checking of replies all come from it.
#pragma once

#include <vector>

#include "agent/actions/action.h"

namespace browser_agent {

[[nodiscard]] const std::vector<ActionSpec>& action_table();
// Null if there is none of that name. It also knows script_actions.
[[nodiscard]] const ActionSpec* find_action(std::string_view name);
// Those that the model is told of.
[[nodiscard]] std::vector<const ActionSpec*> offered_actions(const Resources& resources);

// The table's parts, each in the file of its name.
[[nodiscard]] std::vector<ActionSpec> pointer_actions();
[[nodiscard]] std::vector<ActionSpec> keyboard_actions();
[[nodiscard]] std::vector<ActionSpec> dropdown_actions();
[[nodiscard]] std::vector<ActionSpec> upload_actions();
[[nodiscard]] std::vector<ActionSpec> scroll_actions();
[[nodiscard]] std::vector<ActionSpec> search_actions();
[[nodiscard]] std::vector<ActionSpec> navigation_actions();
[[nodiscard]] std::vector<ActionSpec> reading_actions();
[[nodiscard]] std::vector<ActionSpec> outside_actions();
[[nodiscard]] std::vector<ActionSpec> ending_actions();

// The steps that only code mode takes (agent/script/actions.cpp). They are in no list, prompt or schema.
[[nodiscard]] std::vector<ActionSpec> script_actions();

}  // namespace browser_agent
