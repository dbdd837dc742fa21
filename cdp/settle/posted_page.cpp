#include "cdp/settle/posted_page.h"

namespace browser_agent {

void PostedPage::apply(const BrowserEvent& event, const std::string& main_frame_id) {
    const Json& params = event.params;
    if (text_at(params, "frameId", text_at(member(params, "frame"), "id")) != main_frame_id) return;
    if (event.method == "Network.requestWillBeSent" && text_at(params, "type") == "Document") {
        // Each hop of a redirect is reported, and most turn the request into a GET.
        const std::string loader = text_at(params, "loaderId");
        if (text_at(member(params, "request"), "method") == "POST") {
            posting_loader_ = loader;
        } else if (posting_loader_ == loader) {
            posting_loader_.clear();
        }
    } else if (event.method == "Page.frameNavigated") {
        was_posted_ = text_at(member(params, "frame"), "loaderId") == posting_loader_;
        has_own_entry_ = false;
    } else if (event.method == "Page.navigatedWithinDocument") {
        has_own_entry_ = text_at(params, "navigationType") == "historyApi";
    }
}

}  // namespace browser_agent
