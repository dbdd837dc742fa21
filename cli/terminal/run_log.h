// A run as lines for a person to follow.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "agent/record/events.h"
#include "base/log.h"
#include "cli/terminal/styled_text.h"
#include "config/options.h"

namespace browser_agent {

// What a person is told of the event, at that level of the log. Most often nothing.
[[nodiscard]] StyledText information_about(const RunEvent& event, const Options& options);
[[nodiscard]] std::string details_about(const RunEvent& event);

// Sends both to the log, without colours.
[[nodiscard]] RunListener run_logger(Log log, const Options& options);

// Without line ends and tabs, and shortened to that many bytes.
[[nodiscard]] std::string one_line(std::string_view text, std::size_t bytes);
// "$0.0123", or "unknown".
[[nodiscard]] std::string cost_text(const std::optional<double>& dollars);

}  // namespace browser_agent
