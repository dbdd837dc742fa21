#include "cdp/network/tab_guard.h"

#include <utility>

#include "cdp/network/guard.h"
#include "cdp/network/pdf_responses.h"

namespace browser_agent {

void TabGuard::add_tab(const std::string& session) {
    connection_.send(session, "Page.setPrerenderingAllowed", {{"isAllowed", false}});
    guard(session);
}

void TabGuard::guard(const std::string& session) {
    sessions_.insert(session);
    Json patterns = rules_.blocks_local ? local_request_patterns() : Json::array();
    if (approver_) patterns.push_back({{"resourceType", "Document"}});
    if (rules_.has_lists() || setting_.reports_challenges) patterns = Json::array({Json::object()});
    if (setting_.is_in_extension) patterns.push_back(document_responses());
    if (patterns.empty()) return;
    connection_.send(session, "Fetch.enable",
                     {{"patterns", patterns}, {"handleAuthRequests", setting_.reports_challenges}});
    // The browser sends what fetchLater has put off when the tab closes, and its guard with it.
    if (rules_.has_lists() || rules_.blocks_local) {
        connection_.send(session, "Page.addScriptToEvaluateOnNewDocument",
                         {{"source", "delete window.fetchLater"}, {"runImmediately", true}});
    }
    if (!refuses_some() && !setting_.reports_challenges) return;
    // What a service worker fetches for the page would not pass through this session.
    connection_.send(session, "Network.setBypassServiceWorker", {{"bypass", true}});
}

void TabGuard::apply(const BrowserEvent& event) {
    if (event.method == "Target.detachedFromTarget") sessions_.erase(text_at(event.params, "sessionId"));
    if (!sessions_.contains(event.session)) return;
    if (event.method == "Fetch.requestPaused") {
        judge(event);
    } else if (event.method == "Target.attachedToTarget") {
        if (text_at(member(event.params, "targetInfo"), "type") == "iframe") guard(text_at(event.params, "sessionId"));
    } else if (is_restored_from_cache(event)) {
        connection_.send(event.session, "Page.reload");
    } else if (const Json& frame = member(event.params, "frame");
               event.method == "Page.frameNavigated" && rules_.blocks_as_local(text_at(frame, "url"))) {
        // It came from a service worker, or its tab began to load before it could be guarded.
        connection_.send(event.session, "Page.navigate", {{"url", "about:blank"}, {"frameId", member(frame, "id")}});
    }
}

void TabGuard::set_load_approver(LoadApprover approver, std::function<void(const Json&)> on_refusal) {
    approver_ = std::move(approver);
    on_refusal_ = std::move(on_refusal);
    guard_again();
}

void TabGuard::guard_again() {
    for (const std::string& session : sessions_) guard(session);
}

void TabGuard::review_held_requests() {
    for (const BrowserEvent& paused : std::exchange(held_, {})) judge(paused);
}

void TabGuard::judge(const BrowserEvent& paused) {
    const Json& params = paused.params;
    const std::string url = text_at(member(params, "request"), "url");
    if (url.ends_with(dead_end)) {
        refuse_request(connection_, paused);
        return;
    }
    if (download_if_pdf(connection_, paused)) return;
    const bool is_sent = params.contains("responseStatusCode") || params.contains("responseErrorReason");
    const bool needs_approval =
        approver_ && !is_sent && text_at(params, "resourceType") == "Document" && !is_refused(rules_, params);
    switch (needs_approval ? approver_(url) : Admission::Granted) {
        case Admission::Granted: judge_request(connection_, rules_, paused); break;
        case Admission::Pending:
            held_.push_back(paused);
            if (setting_.is_in_extension)
                connection_.send(paused.session, "Extension.holdRequest", {{"requestId", member(params, "requestId")}});
            break;
        case Admission::Refused:
            refuse_request(connection_, paused);
            on_refusal_(params);
            break;
    }
}

bool is_restored_from_cache(const BrowserEvent& event) {
    return event.method == "Page.frameNavigated" && text_at(event.params, "type") == "BackForwardCacheRestore";
}

}  // namespace browser_agent
