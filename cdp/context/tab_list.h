// Which pages are a context's tabs, and which of them is current, as they open and close.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/error.h"
#include "cdp/context/popup_flood.h"
#include "cdp/targets/page_broker.h"
#include "cdp/targets/page_target.h"
#include "config/options.h"

namespace browser_agent {

using Pages = std::vector<std::shared_ptr<Page>>;
using SessionHook = std::function<void(const std::string& session)>;

// All of this needs the connection's lock.
class TabList {
public:
    // `guard` gets each page before it runs, also one that is turned away.
    TabList(Connection& connection, std::string context_id, const Options& options, TextFilter filter,
            SessionHook guard);

    void apply(const BrowserEvent& event);
    // The PageBroker's taker.
    bool take_if_ours(const AttachedPage& page);
    // Throws ResourceLimit.
    void require_free_place() const;
    std::shared_ptr<Page> add(const AttachedPage& page);

    [[nodiscard]] const Identity& identity() const { return identity_; }
    [[nodiscard]] const PromptWatch& prompt_watch() const { return prompt_watch_; }

    // Each gives null if there is none.
    [[nodiscard]] std::shared_ptr<Page> find(const std::string& target_id) const;
    [[nodiscard]] std::shared_ptr<Page> tab_of_frame(const std::string& frame_id) const;
    [[nodiscard]] std::shared_ptr<Page> tab_of_session(const std::string& session) const;

    // For a paused request. `why` can follow "which".
    void note_refusal(const Json& paused, Code code, std::string_view why);
    // For a tab that was opened only for a load that will never show in it.
    void close_if_blank(const Page& tab, const std::string& frame_id) const;

    Pages tabs;
    std::shared_ptr<Page> current;
    std::set<std::string> kept;  // The targets that stay open for the person.
    Notices notices;
    bool follows_new_tabs = false;   // While an action runs, a tab that opens becomes current.
    Clock::time_point tab_expected;  // Until when a tab that a page asked for may still appear.
    Duration navigation_limit = usual_navigation_limit;
    Keyboard keyboard;
    SessionHook before_each_tab;  // May be null.

private:
    void end_flood(const Page& opener);
    void remove_closed_tabs();

    Connection& connection_;
    std::string context_id_;
    Size viewport_;
    Identity identity_;
    PromptWatch prompt_watch_;
    TextFilter filter_;
    SessionHook guard_;
    int tabs_opened_ = 0;
    std::vector<Clock::time_point> asked_for_;  // When our pages asked for tabs that will name no opener.
    PopupFlood flood_;
};

}  // namespace browser_agent
