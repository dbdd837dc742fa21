#include "cdp/load_race.h"

namespace browser_agent {

LoadRace::LoadRace(const Tab& tab)
    : connection_(tab.connection()),
      main_frame_id_(tab.identity().target_id),
      subscription_(connection_.listen([this](const BrowserEvent& event) { apply(event); })) {}

bool LoadRace::was_lost_by(const std::string& loader_id) const {
    return connection_.locked([&] { return losers_.contains(loader_id); });
}

bool LoadRace::was_lost_by_history() const {
    return connection_.locked([&] { return losers_.contains(history_loader_); });
}

void LoadRace::apply(const BrowserEvent& event) {
    if (event.method == "Page.frameStartedNavigating" && text_at(event.params, "frameId") == main_frame_id_) {
        newest_loader_ = text_at(event.params, "loaderId");
        if (text_at(event.params, "navigationType") == "historyDifferentDocument") history_loader_ = newest_loader_;
    } else if (event.method == "Page.frameNavigated" && !newest_loader_.empty()) {
        const Json& frame = member(event.params, "frame");
        const std::string loader = text_at(frame, "loaderId");
        if (text_at(frame, "id") == main_frame_id_ && loader != newest_loader_) losers_.insert(loader);
    }
}

}  // namespace browser_agent
