#include "cdp/identity/page_zoom.h"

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

void PageZoom::make_up_for(Tab& tab, const Progress& progress) {
    const std::string& session = tab.identity().session;
    const bool must_ask = tab.with_state([&](const TabState& state) {
        return state.can_answer() && !state.activity.navigating_since() &&
               std::exchange(by_session_[session].is_stale, false);
    });
    if (!must_ask) return;
    try {
        const double zoom = zoom_in(tab.call("Page.getLayoutMetrics", Json::object(), progress));
        const double before = tab.connection().locked([&] { return std::exchange(by_session_[session].zoom, zoom); });
        if (std::abs(zoom - before) < 0.001) return;
        tab.call("Emulation.setDeviceMetricsOverride", device_metrics(tab.viewport(), device_scale_factor_, zoom),
                 progress);
    } catch (const Error& error) {
        rethrow_if_fatal(error, progress);
        if (error.code() == Code::PageChanged) tab.connection().locked([&] { by_session_[session].is_stale = true; });
    }
}

}  // namespace browser_agent
