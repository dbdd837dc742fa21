// Enforces the domain rules in the browser's network layer, before a request is sent.
#pragma once

#include <functional>
#include <list>
#include <string>

#include "cdp/protocol/connection.h"
#include "config/options.h"

namespace browser_agent {

// Works on the browser's own session, which sees tabs, frames, workers and each hop of a redirect.
// An Authenticator must answer the challenges.
class BrowserGuard {
public:
    BrowserGuard(Connection& connection, const Options& options, const Progress& progress);
    BrowserGuard(const BrowserGuard&) = delete;
    BrowserGuard& operator=(const BrowserGuard&) = delete;
    ~BrowserGuard() = default;

    // Contexts share the lists, and differ in whether they block local addresses. Both parts are used under the
    // connection's lock, for as long as the subscription is kept.
    struct ContextRules {
        const DomainRules* rules = nullptr;
        std::function<bool(const std::string& frame_id)> has_frame;
    };
    [[nodiscard]] Cleanup add(ContextRules context);

    // Interception slows every request, so it begins only once a context has need of it.
    void intercept_local_requests(const Progress& progress);

private:
    void intercept(Json patterns, const Progress& progress);
    [[nodiscard]] const DomainRules& rules_for(const Json& paused) const;

    Connection& connection_;
    DomainRules rules_;
    bool reports_challenges_;
    bool downloads_pdfs_;
    std::list<ContextRules> contexts_;
    Cleanup subscription_;
};

// Patterns for Fetch.enable that match every local address, and few others.
[[nodiscard]] Json local_request_patterns();

// Answers a Fetch.requestPaused event, on the session that it came from.
void judge_request(Connection& connection, const DomainRules& rules, const BrowserEvent& paused);

// Answers it with a refusal, whatever the rules say.
void refuse_request(Connection& connection, const BrowserEvent& paused);

// Whether the rules refuse the request of a Fetch.requestPaused event.
[[nodiscard]] bool is_refused(const DomainRules& rules, const Json& paused);

}  // namespace browser_agent
