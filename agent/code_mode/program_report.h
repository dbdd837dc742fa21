// What a run's model is told of its program: the value, or else how far it got.
#pragma once

#include <string>

#include "agent/code_mode/script.h"

namespace browser_agent::code_mode {

// Without the error's own message.
[[nodiscard]] std::string report_of(const ScriptResult& result);

}  // namespace browser_agent::code_mode
