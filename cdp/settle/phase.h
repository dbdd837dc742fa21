// When a piece of a page's work began, which is all that tells whose it is.
#pragma once

#include <cstdint>

#include "base/progress.h"

namespace browser_agent {

// The longest wait for an action's effects, counted from the action or from the page that it led to.
inline constexpr Duration settle_limit = 3s;

enum class Phase : std::uint8_t { Loading, Input, AfterInput, Idle };

}  // namespace browser_agent
