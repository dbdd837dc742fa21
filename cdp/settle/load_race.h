// A page that is being left can still begin a load in the moment before the next document arrives. The browser then
// shows that document and replaces it, and reports no failure.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "cdp/protocol/connection.h"

namespace browser_agent {

// Watches the main frame from just before a load of ours.
class LoadRace {
public:
    void apply(const BrowserEvent& event, const std::string& main_frame_id);
    // The browser names no loader when it is asked to go back or forward.
    void set_our_loader(std::string loader) { our_loader_ = std::move(loader); }
    [[nodiscard]] bool is_lost() const { return losers_.contains(our_loader_.value_or(history_loader_)); }

private:
    std::optional<std::string> our_loader_;
    std::string newest_loader_;
    std::string history_loader_;
    std::set<std::string> losers_;
};

}  // namespace browser_agent
