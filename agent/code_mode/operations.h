// What a program can ask of the browser. worker/*.js gives each operation the form that programs see.
#pragma once

#include <string_view>
#include <vector>

#include "agent/code_mode/call.h"
#include "agent/code_mode/limits.h"
#include "vision/element.h"

namespace browser_agent::code_mode {

struct OperationSpec {
    std::string_view name;
    Attempt (*attempt)(Call& call);
    Duration default_wait = limits::locator_wait;
    bool watches = false;  // It goes before the other pending ones, so that it sees what they cause.
};

// Each in the file of its name.
[[nodiscard]] std::vector<OperationSpec> browser_operations();
[[nodiscard]] std::vector<OperationSpec> navigation_operations();
[[nodiscard]] std::vector<OperationSpec> event_operations();
[[nodiscard]] std::vector<OperationSpec> file_operations();
[[nodiscard]] std::vector<OperationSpec> tab_operations();
[[nodiscard]] std::vector<OperationSpec> input_operations();
[[nodiscard]] std::vector<OperationSpec> locator_action_operations();
[[nodiscard]] std::vector<OperationSpec> locator_query_operations();

// Performs a navigation within the call's time, and stops the load if that runs out.
void navigate_in_time(Call& call, const Action& action);

// The site chose the file's name, which may hold a secret.
[[nodiscard]] std::string download_path(const Call& call, const fs::path& saved);

// The element's index, for an action.
[[nodiscard]] int index_for(Call& call, const Element& element);
// For an action on a point or on the focus.
Outcome perform_input(Call& call, const Action& action);
// These take the call's text and keys. Without an index, they go to the focus.
void type_text(Call& call, std::optional<int> index, bool clear);
void press_chord(Call& call, std::optional<int> index);
// This takes its paths.
void give_paths(Call& call, int index);

}  // namespace browser_agent::code_mode
