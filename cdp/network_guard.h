// Enforces the domain lists in the browser's network layer, before a request is sent.
#pragma once

#include <string>
#include <vector>

#include "base/environment.h"
#include "cdp/connection.h"
#include "config/options.h"

namespace browser_agent {

// Interception on the browser's own session sees tabs, frames, workers and each hop of a redirect.
// The rules hold for as long as the subscription is kept.
[[nodiscard]] Connection::Subscription guard_requests(Connection& connection, const DomainRules& rules,
                                                      const Progress& progress);

// Answers a Fetch.requestPaused event, on the session that it came from.
void judge_request(Connection& connection, const DomainRules& rules, const BrowserEvent& paused);

// Whether the rules refuse the request of a Fetch.requestPaused event.
[[nodiscard]] bool is_refused(const DomainRules& rules, const Json& paused);

// Interception does not see WebSockets, so they are stopped by switches.
// Throws BadInput if a proxy or another switch would get around those.
[[nodiscard]] std::vector<std::string> websocket_switches(const Options& options, const Environment& environment);

}  // namespace browser_agent
