// Does for our tabs in someone else's browser what switches do in a browser that we start.
#pragma once

#include <set>
#include <string>

#include "cdp/connection.h"
#include "config/domain_pattern.h"

namespace browser_agent {

// Works through each tab's and frame's own session, so the person's tabs are neither seen nor bound.
// All of it runs with the connection's lock held.
class GuestTabs {
public:
    GuestTabs(Connection& connection, const DomainRules& rules, bool reports_challenges)
        : connection_(connection), rules_(rules), reports_challenges_(reports_challenges) {}

    // Both must come before the tab's own set-up, which lets the page run.
    void add_tab(const std::string& session);
    void apply(const BrowserEvent& event);

private:
    void guard(const std::string& session);

    Connection& connection_;
    const DomainRules& rules_;
    bool reports_challenges_;
    std::set<std::string> sessions_;
};

// A page that comes back from the back-forward cache passes no guard and reports no frames, so it is loaded anew.
[[nodiscard]] bool is_restored_from_cache(const BrowserEvent& event);

}  // namespace browser_agent
