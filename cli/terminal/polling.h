// Waiting for and reading file descriptors under a Progress.
#pragma once

#include <poll.h>

#include <string>
#include <vector>

#include "base/progress.h"

namespace browser_agent {

// For a server's wait for its next request.
inline constexpr Duration no_limit = 24h * 365 * 10;

// Fills in each `revents`. False at the deadline or on a stop request.
[[nodiscard]] bool wait_for_any(std::vector<pollfd>& watched, const Progress& progress);

// Appends what is there, once something is. False at the end of the input. Throws what `progress` throws.
[[nodiscard]] bool read_more(int input, std::string& into, const Progress& progress);

}  // namespace browser_agent
