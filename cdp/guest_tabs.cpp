#include "cdp/guest_tabs.h"

#include "cdp/network_guard.h"

namespace browser_agent {

void GuestTabs::add_tab(const std::string& session) {
    connection_.send(session, "Page.setPrerenderingAllowed", {{"isAllowed", false}});
    guard(session);
}

void GuestTabs::guard(const std::string& session) {
    sessions_.insert(session);
    if (rules_.empty() && !reports_challenges_) return;
    connection_.send(session, "Fetch.enable", {{"handleAuthRequests", reports_challenges_}});
    // What a service worker fetches for the page would not pass through this session.
    connection_.send(session, "Network.setBypassServiceWorker", {{"bypass", true}});
}

void GuestTabs::apply(const BrowserEvent& event) {
    if (event.method == "Target.detachedFromTarget") sessions_.erase(text_at(event.params, "sessionId"));
    if (!sessions_.contains(event.session)) return;
    if (event.method == "Fetch.requestPaused") {
        judge_request(connection_, rules_, event);
    } else if (event.method == "Target.attachedToTarget") {
        if (text_at(member(event.params, "targetInfo"), "type") == "iframe") guard(text_at(event.params, "sessionId"));
    } else if (is_restored_from_cache(event)) {
        connection_.send(event.session, "Page.reload");
    }
}

bool is_restored_from_cache(const BrowserEvent& event) {
    return event.method == "Page.frameNavigated" && text_at(event.params, "type") == "BackForwardCacheRestore";
}

}  // namespace browser_agent
