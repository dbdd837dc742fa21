// What one context may load. The browser's guard enforces that where there is one, and else a guard on each tab.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/error.h"
#include "cdp/network/first_load_guard.h"
#include "cdp/network/guard.h"
#include "cdp/network/tab_guard.h"

namespace browser_agent {

class ContextGuard {
public:
    // Both are called with the connection's lock held.
    struct Tabs {
        std::function<bool(const std::string& frame_id)> has_frame;
        std::function<void(const Json& paused, Code code, std::string_view why)> note_refusal;
    };

    ContextGuard(Connection& connection, std::optional<BrowserGuard>& browser_guard,
                 std::optional<FirstLoadGuard>& first_loads, DomainRules rules, TabGuard::Setting setting, Tabs tabs);

    // With the connection's lock held, and before the tab's own set-up, which lets the page run.
    void add_tab(const std::string& session);
    void apply(const BrowserEvent& event);

    [[nodiscard]] const DomainRules& rules() const { return rules_; }
    // Words that can follow a refused address.
    [[nodiscard]] std::string_view why_refused(std::string_view url) const;
    // Whether a request would get out if its tab closed before it was refused.
    [[nodiscard]] bool ends_with_tab() const;

    [[nodiscard]] Cleanup block_local_addresses(const Progress& progress);
    // Only where each tab is guarded.
    void set_load_approver(LoadApprover approver);
    void review_held_loads();

private:
    void guard_first_loads();

    Connection& connection_;
    std::optional<BrowserGuard>& browser_guard_;
    std::optional<FirstLoadGuard>& first_loads_;
    DomainRules rules_;
    Tabs tabs_;
    std::optional<TabGuard> tab_guard_;
    Cleanup registration_;
};

}  // namespace browser_agent
