#include "cdp/network/guard.h"

#include <algorithm>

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

bool comes_from_local_page(const Json& paused) {
    const auto referrer = Url::parse(text_at(member(member(paused, "request"), "headers"), "Referer"));
    return referrer && is_local(referrer->host);
}

}  // namespace

BrowserGuard::BrowserGuard(Connection& connection, const Options& options, const Progress& progress)
    : connection_(connection),
      rules_(options.domain_rules),
      reports_challenges_(expects_challenges(options)),
      downloads_pdfs_(options.identity.stealth || !options.headless || !options.user_data_dir.empty()),
      subscription_(connection.listen([this](const BrowserEvent& event) {
          if (event.method != "Fetch.requestPaused" || event.session != browser_session) return;
          if (!download_if_pdf(connection_, event)) judge_request(connection_, rules_for(event.params), event);
      })) {
    intercept(rules_.has_lists() || reports_challenges_ ? Json::array({Json::object()}) : Json::array(), progress);
}

Cleanup BrowserGuard::add(ContextRules context) {
    const auto entry = connection_.locked([&] { return contexts_.insert(contexts_.end(), std::move(context)); });
    return on_release([this, entry] { connection_.locked([&] { contexts_.erase(entry); }); });
}

void BrowserGuard::intercept_local_requests(const Progress& progress) {
    if (!rules_.has_lists() && !reports_challenges_) intercept(local_request_patterns(), progress);
}

void BrowserGuard::intercept(Json patterns, const Progress& progress) {
    if (downloads_pdfs_) patterns.push_back(document_responses());
    if (patterns.empty()) return;
    connection_.call(browser_session, "Fetch.enable",
                     {{"patterns", patterns}, {"handleAuthRequests", reports_challenges_}}, progress);
}

const DomainRules& BrowserGuard::rules_for(const Json& paused) const {
    const std::string frame_id = text_at(paused, "frameId");
    auto context = std::ranges::find_if(contexts_, [&](const ContextRules& each) { return each.has_frame(frame_id); });
    // A service worker's request, or that of a frame not yet reported, could be from any context.
    if (context == contexts_.end() && !comes_from_local_page(paused))
        context = std::ranges::find_if(contexts_, [](const ContextRules& each) { return each.rules->blocks_local; });
    return context == contexts_.end() ? rules_ : *context->rules;
}

Json local_request_patterns() {
    // The browser has put the address into its normal spelling, in which every local IPv4 range begins with 0 or 1.
    Json patterns = Json::array();
    for (const char* pattern : {"*localhost*", "*://0*", "*://1*", "*://[*", "*@*"})
        patterns.push_back({{"urlPattern", pattern}});
    return patterns;
}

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

}  // namespace browser_agent
