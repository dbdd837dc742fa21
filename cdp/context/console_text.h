// From the protocol's several events for a console's message to one entry of text.
#pragma once

#include <optional>
#include <string>

#include "cdp/page_log.h"
#include "cdp/protocol/connection.h"

namespace browser_agent {

// Nothing for any other event, and for a report of our own scripts, which begins with `token`.
[[nodiscard]] std::optional<ConsoleEntry> console_entry_of(const BrowserEvent& event, const std::string& token,
                                                           const TextFilter& filter);

// Filtered, and without its password, its fragment and the values of its query, where pages put tokens and what was
// typed.
[[nodiscard]] std::string logged_address(const std::string& url, const TextFilter& filter);

}  // namespace browser_agent
