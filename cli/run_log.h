// A run as lines for a person to follow.
#pragma once

#include <optional>
#include <string>

#include "agent/events.h"
#include "base/log.h"
#include "config/options.h"

namespace browser_agent {

[[nodiscard]] RunListener run_logger(Log log, const Options& options);

// "$0.0123", or "unknown".
[[nodiscard]] std::string cost_text(const std::optional<double>& dollars);

}  // namespace browser_agent
