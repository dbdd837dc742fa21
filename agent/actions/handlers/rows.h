// The parts of the table, each in the file of its name.
#pragma once

#include <vector>

#include "agent/actions/action.h"

namespace browser_agent {

[[nodiscard]] std::vector<ActionSpec> pointer_actions();
[[nodiscard]] std::vector<ActionSpec> keyboard_actions();
[[nodiscard]] std::vector<ActionSpec> dropdown_actions();
[[nodiscard]] std::vector<ActionSpec> file_actions();
[[nodiscard]] std::vector<ActionSpec> view_actions();
[[nodiscard]] std::vector<ActionSpec> search_actions();
[[nodiscard]] std::vector<ActionSpec> navigation_actions();
[[nodiscard]] std::vector<ActionSpec> reading_actions();
[[nodiscard]] std::vector<ActionSpec> document_actions();
[[nodiscard]] std::vector<ActionSpec> program_actions();
[[nodiscard]] std::vector<ActionSpec> outside_actions();
[[nodiscard]] std::vector<ActionSpec> ending_actions();

}  // namespace browser_agent
