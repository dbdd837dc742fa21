// Waiting for file descriptors under a Progress.
#pragma once

#include <poll.h>

#include <vector>

#include "base/progress.h"

namespace browser_agent {

// For a server's wait for its next request.
inline constexpr Duration no_limit = 24h * 365 * 10;

// Fills in each `revents`. False at the deadline or on a stop request.
[[nodiscard]] bool wait_for_any(std::vector<pollfd>& watched, const Progress& progress);

}  // namespace browser_agent
