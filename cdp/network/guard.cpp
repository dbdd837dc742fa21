#include "cdp/network/guard.h"

#include "base/text.h"
#include "cdp/network/authenticator.h"
#include "cdp/network/pdf_responses.h"

namespace browser_agent {
namespace {

bool is_prefetch(const Json& paused) {
    for (const auto& [name, value] : member(member(paused, "request"), "headers").items()) {
        if (ascii_lower(name).ends_with("purpose") && contains(to_text(value), "prefetch")) return true;
    }
    return text_at(paused, "resourceType") == "Prefetch";
}

}  // namespace

bool is_refused(const DomainRules& rules, const Json& paused) {
    const std::string url = text_at(member(paused, "request"), "url");
    const bool is_document = text_at(paused, "resourceType") == "Document" || is_prefetch(paused);
    return !(is_document ? rules.allows_document(url) : rules.allows_request(url));
}

void judge_request(Connection& connection, const DomainRules& rules, const BrowserEvent& paused) {
    if (is_refused(rules, paused.params)) {
        refuse_request(connection, paused);
    } else {
        connection.send(paused.session, "Fetch.continueRequest", {{"requestId", member(paused.params, "requestId")}});
    }
}

void refuse_request(Connection& connection, const BrowserEvent& paused) {
    Json verdict{{"requestId", member(paused.params, "requestId")}};
    if (text_at(paused.params, "resourceType") == "Document") {
        // "No content" leaves the frame on the page that it has, where a failure would put an error page.
        verdict["responseCode"] = 204;
        connection.send(paused.session, "Fetch.fulfillRequest", verdict);
    } else {
        verdict["errorReason"] = "BlockedByClient";
        connection.send(paused.session, "Fetch.failRequest", verdict);
    }
}

Connection::Subscription guard_requests(Connection& connection, const Options& options, const Progress& progress) {
    const DomainRules& rules = options.domain_rules;
    Json patterns = Json::array();
    if (!rules.empty() || expects_challenges(options)) patterns.push_back({{"requestStage", "Request"}});
    if (options.identity.stealth) patterns.push_back(document_responses());
    if (patterns.empty()) return nullptr;
    auto subscription = connection.listen([&connection, rules](const BrowserEvent& event) {
        if (event.method != "Fetch.requestPaused" || event.session != browser_session) return;
        if (!download_if_pdf(connection, event)) judge_request(connection, rules, event);
    });
    connection.call(browser_session, "Fetch.enable",
                    {{"patterns", patterns}, {"handleAuthRequests", expects_challenges(options)}}, progress);
    return subscription;
}

}  // namespace browser_agent
