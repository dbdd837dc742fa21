// Enforces the domain lists in the browser's network layer, before a request is sent.
#pragma once

#include "cdp/connection.h"
#include "config/options.h"

namespace browser_agent {

// Interception on the browser's own session sees tabs, frames, workers and each hop of a redirect.
// The rules hold for as long as the subscription is kept. An Authenticator must answer the challenges.
[[nodiscard]] Connection::Subscription guard_requests(Connection& connection, const Options& options,
                                                      const Progress& progress);

// Answers a Fetch.requestPaused event, on the session that it came from.
void judge_request(Connection& connection, const DomainRules& rules, const BrowserEvent& paused);

// Answers it with a refusal, whatever the rules say.
void refuse_request(Connection& connection, const BrowserEvent& paused);

// Whether the rules refuse the request of a Fetch.requestPaused event.
[[nodiscard]] bool is_refused(const DomainRules& rules, const Json& paused);

}  // namespace browser_agent
