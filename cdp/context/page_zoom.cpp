#include "cdp/context/page_zoom.h"

#include <cmath>
#include <utility>

#include "base/error.h"
#include "cdp/identity/emulation.h"

namespace browser_agent {

void PageZoom::apply(const BrowserEvent& event) {
    if (event.method == "Target.detachedFromTarget") by_session_.erase(text_at(event.params, "sessionId"));
    const bool is_new_page =
        event.method == "Page.frameNavigated" && !member(event.params, "frame").contains("parentId");
    if (!is_new_page && event.method != "Page.frameResized") return;
    if (const auto known = by_session_.find(event.session); known != by_session_.end()) known->second.is_stale = true;
}

void PageZoom::make_up_for(Page& tab, const Progress& progress) {
    PageTarget& target = tab.target();
    const std::string& session = target.ids().session;
    const bool must_ask = target.with_state([&](const TargetState& state) {
        return state.can_answer() && !state.activity.navigating_since() &&
               std::exchange(by_session_[session].is_stale, false);
    });
    if (!must_ask) return;
    try {
        const double zoom = zoom_in(target.call("Page.getLayoutMetrics", Json::object(), progress));
        const double before =
            target.connection().locked([&] { return std::exchange(by_session_[session].zoom, zoom); });
        if (std::abs(zoom - before) < 0.001) return;
        target.call("Emulation.setDeviceMetricsOverride", device_metrics(tab.viewport(), tab.scale(), zoom), progress);
    } catch (const Error& error) {
        rethrow_if_fatal(error, progress);
        if (error.code() == Code::PageChanged)
            target.connection().locked([&] { by_session_[session].is_stale = true; });
    }
}

}  // namespace browser_agent
