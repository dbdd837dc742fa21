// Does for our tabs in someone else's browser what switches do in a browser that we start.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "cdp/context.h"
#include "cdp/protocol/connection.h"
#include "config/domain_pattern.h"

namespace browser_agent {

// Works through each tab's and frame's own session, so the person's tabs are neither seen nor bound.
// All of it runs with the connection's lock held.
class TabGuard {
public:
    // On any site, a load of this path gets no further than the guard.
    static constexpr const char* dead_end = "/.browser-agent/dead-end";

    TabGuard(Connection& connection, const DomainRules& rules, bool reports_challenges)
        : connection_(connection), rules_(rules), reports_challenges_(reports_challenges) {}

    // Both must come before the tab's own set-up, which lets the page run.
    void add_tab(const std::string& session);
    void apply(const BrowserEvent& event);

    // `on_refusal` gets the parameters of the paused request.
    void set_load_approver(LoadApprover approver, std::function<void(const Json&)> on_refusal);
    void review_held_requests();
    // For when the rules have changed.
    void guard_again();
    [[nodiscard]] bool refuses_some() const { return rules_.has_lists() || approver_; }

private:
    void guard(const std::string& session);
    void judge(const BrowserEvent& paused);

    Connection& connection_;
    const DomainRules& rules_;
    bool reports_challenges_;
    std::set<std::string> sessions_;
    LoadApprover approver_;
    std::function<void(const Json&)> on_refusal_;
    std::vector<BrowserEvent> held_;
};

// A page that comes back from the back-forward cache passes no guard and reports no frames, so it is loaded anew.
[[nodiscard]] bool is_restored_from_cache(const BrowserEvent& event);

}  // namespace browser_agent
