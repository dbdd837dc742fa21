// An isolated browser context: its tabs, which of them is current, and its downloads.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "cdp/browser.h"
#include "cdp/downloads.h"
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

// Shares no cookies, storage or cache with any other. One thread at a time uses it.
class Context {
public:
    static constexpr std::size_t max_tabs = 30;

    Context(Browser& browser, const Options& options, const std::filesystem::path& downloads, TextFilter filter,
            const Progress& progress);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    [[nodiscard]] Connection& connection() const { return connection_; }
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

    std::shared_ptr<Tab> open_tab(const Progress& progress);
    void switch_to(const std::shared_ptr<Tab>& tab);
    void close(const std::shared_ptr<Tab>& tab, const Progress& progress);

private:
    void apply(const BrowserEvent& event);
    void add_tab(const Json& attached);
    void remove_closed_tabs();
    void note_refusal(const Json& paused);
    [[nodiscard]] std::shared_ptr<Tab> tab_of_frame(const std::string& frame_id) const;
    // For a tab that was opened only for a load that will never show in it.
    void close_if_blank(Tab& tab, const std::string& frame_id) const;
    void begin_download(const Json& will_begin);

    Connection& connection_;
    Size viewport_;
    const DomainRules& rules_;
    TextFilter filter_;
    std::string id_;
    ContextState state_;
    int tabs_opened_ = 0;
    Connection::Subscription subscription_;
};

}  // namespace browser_agent
