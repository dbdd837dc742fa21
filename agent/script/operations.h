// What a program can ask of the browser. worker/*.js gives each operation the form that programs see.
#pragma once

#include <string_view>
#include <vector>

#include "agent/script/call.h"
#include "agent/script/limits.h"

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
[[nodiscard]] std::vector<OperationSpec> looking_operations();
[[nodiscard]] std::vector<OperationSpec> input_operations();
[[nodiscard]] std::vector<OperationSpec> acting_operations();
[[nodiscard]] std::vector<OperationSpec> reading_operations();

// Performs a navigation within the call's time, and stops the load if that runs out.
void navigate_in_time(Call& call, const Json& action);

}  // namespace browser_agent::code_mode
