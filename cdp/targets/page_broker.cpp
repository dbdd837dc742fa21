#include "cdp/targets/page_broker.h"

#include <algorithm>

#include "base/error.h"

namespace browser_agent {

PageBroker::PageBroker(Connection& connection)
    : connection_(connection), subscription_(connection.listen([this](const BrowserEvent& event) { apply(event); })) {
    attach_to_new_targets(connection_, browser_session, {"page"});
}

Cleanup PageBroker::offer_to(Taker taker) {
    const auto entry = connection_.locked([&] { return takers_.insert(takers_.end(), std::move(taker)); });
    return on_release([this, entry] { connection_.locked([&] { takers_.erase(entry); }); });
}

AttachedPage PageBroker::open(const std::string& context_id, Json how, const Progress& progress) {
    how["url"] = "about:blank";
    return request("Target.createTarget", in_context(context_id, std::move(how)), progress);
}

AttachedPage PageBroker::attach(const std::string& target_id, const Progress& progress) {
    return request("Target.attachToTarget", {{"targetId", target_id}, {"flatten", true}}, progress);
}

// The browser attaches to the page before it answers, so pages that may be the one wait for the answer.
AttachedPage PageBroker::request(std::string_view method, Json params, const Progress& progress) {
    const auto entry = connection_.locked([&] { return requests_.insert(text_at(params, "browserContextId")); });
    const Cleanup at_end = on_release([&] {
        connection_.locked([&] {
            requests_.erase(entry);
            hand_out_undecided();
        });
    });
    const Json answer = connection_.call(browser_session, method, std::move(params), progress);
    return connection_.locked([&] {
        const auto found = std::ranges::find_if(undecided_, [&](const AttachedPage& page) {
            return page.target_id == text_at(answer, "targetId") || page.session == text_at(answer, "sessionId");
        });
        if (found == undecided_.end()) throw Error(Code::BrowserUnavailable, "The browser gave no tab ({}).", method);
        AttachedPage page = std::move(*found);
        undecided_.erase(found);
        return page;
    });
}

void PageBroker::apply(const BrowserEvent& event) {
    if (event.method != "Target.attachedToTarget" || event.session != browser_session) return;
    const Json& target = member(event.params, "targetInfo");
    if (text_at(target, "type") == "browser") return;  // A further session, which its opener keeps.
    undecided_.push_back({text_at(target, "targetId"), text_at(event.params, "sessionId"),
                          text_at(target, "browserContextId"), text_at(target, "openerId"), text_at(target, "url"),
                          flag_at(event.params, "waitingForDebugger")});
    hand_out_undecided();
}

bool PageBroker::may_be_requested(const AttachedPage& page) const {
    const bool is_popup = page.is_paused && !page.opener_id.empty();
    return !is_popup && (requests_.contains(page.context_id) || requests_.contains(""));
}

void PageBroker::hand_out_undecided() {
    std::erase_if(undecided_, [&](const AttachedPage& page) {
        if (may_be_requested(page)) return false;
        if (std::ranges::any_of(takers_, [&](const Taker& take) { return take(page); })) return true;
        if (page.is_paused) connection_.send(page.session, "Runtime.runIfWaitingForDebugger");
        connection_.send(browser_session, "Target.detachFromTarget", {{"sessionId", page.session}});
        return true;
    });
}

}  // namespace browser_agent
