// One run on the terminal: its lines in colour, and under them a live line with the step, time, tokens and cost.
#pragma once

#include "agent/record/events.h"
#include "cli/invocation/command.h"

namespace browser_agent {

// For a command that does one run at a time. The invocation must outlive the listener.
// `wants_takeover` is as in Host.
[[nodiscard]] RunListener run_display(const Invocation& invocation, std::function<bool()> wants_takeover = nullptr);

}  // namespace browser_agent
