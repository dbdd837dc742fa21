// A page that is being left can still begin a load in the moment before the next document arrives. The browser then
// shows that document and replaces it, and reports no failure.
#pragma once

#include <set>
#include <string>

#include "cdp/tab.h"

namespace browser_agent {

// Watches the loads of a tab's main frame for as long as it lives.
class LoadRace {
public:
    explicit LoadRace(const Tab& tab);
    LoadRace(const LoadRace&) = delete;
    LoadRace& operator=(const LoadRace&) = delete;
    ~LoadRace() = default;

    [[nodiscard]] bool was_lost_by(const std::string& loader_id) const;
    // The browser names no loader when it is asked to go back or forward.
    [[nodiscard]] bool was_lost_by_history() const;

private:
    void apply(const BrowserEvent& event);

    Connection& connection_;
    std::string main_frame_id_;
    std::string newest_loader_;
    std::string history_loader_;
    std::set<std::string> losers_;
    Connection::Subscription subscription_;
};

}  // namespace browser_agent
