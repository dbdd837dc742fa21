// The tabs that one run has in a browser, which of them is current, and their downloads.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "base/cleanup.h"
#include "base/error.h"
#include "cdp/browser.h"
#include "cdp/downloads.h"
#include "cdp/identity/page_zoom.h"
#include "cdp/network/tab_guard.h"
#include "cdp/popup_flood.h"
#include "cdp/tab.h"

namespace browser_agent {

// What the I/O thread knows of a context.
struct ContextState {
    std::vector<std::shared_ptr<Tab>> tabs;
    std::shared_ptr<Tab> current;
    Downloads downloads;
    Notices notices;
    bool follows_new_tabs = false;   // While an action runs, a tab that opens becomes current.
    Clock::time_point tab_expected;  // Until when a tab that a page asked for may still appear.
};

// A tab of an attached browser that is not ours. Its title and URL are filtered.
struct PersonsTab {
    std::string target_id;
    std::string title;
    std::string url;
};

// Shares no cookies, storage or cache with any other, unless it works in a profile: that of `userDataDir`, or that of
// an attached browser which is given no `storageState`. One thread at a time uses it.
class Context {
public:
    static constexpr std::size_t max_tabs = 30;

    Context(Browser& browser, const Options& options, const std::filesystem::path& downloads, TextFilter filter,
            const Progress& progress);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    // Closes its tabs, but for those that are kept open.
    ~Context();

    [[nodiscard]] Browser& browser() const { return browser_; }
    [[nodiscard]] Connection& connection() const { return connection_; }
    // As the protocol knows it. Empty if it works in a profile.
    [[nodiscard]] const std::string& id() const { return id_; }
    // With the connection's lock held, as in a condition.
    [[nodiscard]] ContextState& locked_state() { return state_; }
    template <typename Function>
    auto with_state(Function function) {
        return connection_.locked([&] { return function(state_); });
    }

    // Opens a blank tab if there is none.
    [[nodiscard]] std::shared_ptr<Tab> current(const Progress& progress);
    [[nodiscard]] std::vector<std::shared_ptr<Tab>> tabs();
    // Throws NotFound.
    [[nodiscard]] std::shared_ptr<Tab> tab(int number);

    // `prepare` gets the session of the paused page before it becomes a tab, and leaves the page blank.
    using SessionHook = std::function<void(const std::string& session)>;
    std::shared_ptr<Tab> open_tab(const Progress& progress, const SessionHook& prepare = nullptr);
    void switch_to(const std::shared_ptr<Tab>& tab);
    void close(const std::shared_ptr<Tab>& tab, const Progress& progress);
    // The page may ask whether to leave, as it could ask a person. Returns whether the tab was closed.
    [[nodiscard]] bool close_unless_it_asks(const std::shared_ptr<Tab>& tab, const Progress& progress);
    // Answers the tab's dialog, and closes the tab if that is what was agreed to.
    void answer_dialog(const std::shared_ptr<Tab>& tab, bool accept, const std::string& text, const Progress& progress);
    // How long a server has to answer a navigation, in each tab that there is or will be.
    void set_navigation_limit(Duration limit);
    // The hook runs as a listener does, for each further tab before its page does.
    void before_each_tab(SessionHook hook);

    // Until the result is released, nothing is loaded from this machine or its network.
    [[nodiscard]] Cleanup block_local_addresses(const Progress& progress);
    [[nodiscard]] bool shows_local_page();
    // Throws DomainBlocked, with the reason.
    void require_allowed(const std::string& url) const;

    // Asks only the browser, and none of the tabs. Empty unless the browser is attached.
    [[nodiscard]] std::vector<PersonsTab> persons_tabs(const Progress& progress);
    // Makes one of those our current tab, which is kept open. Throws NotFound, NotPermitted for a page of the
    // browser's own, DomainBlocked, and Timeout if its page does not answer.
    std::shared_ptr<Tab> claim(const std::string& target_id, const Progress& progress);
    // In an attached browser, the tab stays when this is destroyed.
    void keep_open(const Tab& tab) {
        connection_.locked([&] { kept_.insert(tab.identity().target_id); });
    }
    // For an attached browser. The approver must outlive this.
    void set_load_approver(LoadApprover approver);
    // Asks it again about the loads that it left pending. Any thread may call this.
    void review_held_loads();

private:
    using Tabs = std::vector<std::shared_ptr<Tab>>;

    void apply(const BrowserEvent& event);
    bool take_if_ours(const AttachedPage& page);
    void end_flood(const Tab& opener);
    void require_room();
    std::shared_ptr<Tab> add_tab(const AttachedPage& page);
    void remove_closed_tabs();
    void note_refusal(const Json& paused, Code reason);
    [[nodiscard]] std::shared_ptr<Tab> tab_of_frame(const std::string& frame_id) const;
    // For a tab that was opened only for a load that will never show in it.
    void close_if_blank(Tab& tab, const std::string& frame_id) const;
    void begin_download(const Json& will_begin);
    void follow_download(const Json& progress);
    void leave();
    [[nodiscard]] bool guards_tabs();
    [[nodiscard]] Tabs tabs_not_kept();
    void silence(const Tabs& closing, const Progress& progress);
    void close_all(Tabs closing, const Progress& progress);

    Browser& browser_;
    Connection& connection_;
    Size viewport_;
    Identity browser_identity_;
    DomainRules rules_;
    TextFilter filter_;
    std::string id_;
    ContextState state_;
    int tabs_opened_ = 0;
    Duration navigation_limit_ = usual_navigation_limit;
    PopupFlood flood_;
    std::set<std::string> kept_;
    std::vector<SessionHook> hooks_;
    std::optional<TabGuard> tab_guard_;
    std::optional<PageZoom> zoom_;
    Connection::Subscription subscription_;
    Connection::Subscription offers_;
    Connection::Subscription guarded_;
};

}  // namespace browser_agent
