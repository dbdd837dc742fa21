#include "cdp/settle/load_race.h"

namespace browser_agent {

void LoadRace::apply(const BrowserEvent& event, const std::string& main_frame_id) {
    if (event.method == "Page.frameStartedNavigating" && text_at(event.params, "frameId") == main_frame_id) {
        newest_loader_ = text_at(event.params, "loaderId");
        if (text_at(event.params, "navigationType") == "historyDifferentDocument") history_loader_ = newest_loader_;
    } else if (event.method == "Page.frameNavigated" && !newest_loader_.empty()) {
        const Json& frame = member(event.params, "frame");
        const std::string loader = text_at(frame, "loaderId");
        if (text_at(frame, "id") == main_frame_id && loader != newest_loader_) losers_.insert(loader);
    }
}

}  // namespace browser_agent
