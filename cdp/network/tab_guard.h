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

    struct Setting {
        bool reports_challenges = false;
        // The extension can keep a held load from ever getting out, and loses a tab that shows the PDF viewer.
        bool is_in_extension = false;
    };

    TabGuard(Connection& connection, const DomainRules& rules, Setting setting)
        : connection_(connection), rules_(rules), setting_(setting) {}

    // Both must come before the tab's own set-up, which lets the page run.
    void add_tab(const std::string& session);
    void apply(const BrowserEvent& event);

    // Answers a Fetch.requestPaused event, or holds the request.
    void judge(const BrowserEvent& paused);

    // `on_refusal` gets the parameters of the paused request.
    void set_load_approver(LoadApprover approver, std::function<void(const Json&)> on_refusal);
    void review_held_requests();
    // For when the rules have changed.
    void guard_again();
    [[nodiscard]] bool refuses_some() const { return rules_.has_lists() || approver_; }

private:
    void guard(const std::string& session);

    Connection& connection_;
    const DomainRules& rules_;
    Setting setting_;
    std::set<std::string> sessions_;
    LoadApprover approver_;
    std::function<void(const Json&)> on_refusal_;
    std::vector<BrowserEvent> held_;
};

// A page that comes back from the back-forward cache passes no guard and reports no frames, so it is loaded anew.
[[nodiscard]] bool is_restored_from_cache(const BrowserEvent& event);

}  // namespace browser_agent
