// How large a context to ask of a server that sizes it by the request.
#pragma once

#include <cstdint>

#include "vision/models/model.h"

namespace browser_agent {

// Holds a usual step with its picture and its reply.
inline constexpr std::int64_t smallest_context = 16384;

// In tokens: `current`, doubled until the prompt and the longest reply fit. Each change makes the server load the model
// anew, so the steps are large and none leads down.
[[nodiscard]] std::int64_t context_for(const Prompt& prompt, std::int64_t current);

}  // namespace browser_agent
