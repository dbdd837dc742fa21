// What a model is told once: how to work, how to answer, and what it may do. The same for every step of a run.
#pragma once

#include <cstdint>
#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

// A model that only judges a replay is told of few actions, as that is most of what a replay costs.
enum class Duty : std::uint8_t { Work, Judge };

[[nodiscard]] std::string system_prompt(const Resources& resources, Duty duty = Duty::Work);
[[nodiscard]] Json reply_schema(const Resources& resources, Duty duty = Duty::Work);

}  // namespace browser_agent
