// What a model is told once: how to work, how to answer, and what it may do. The same for every step of a run.
#pragma once

#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

[[nodiscard]] std::string system_prompt(const Resources& resources);
[[nodiscard]] Json reply_schema(const Resources& resources);

}  // namespace browser_agent
