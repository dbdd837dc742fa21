#include "cdp/network/context_guard.h"

#include <utility>

namespace browser_agent {

ContextGuard::ContextGuard(Connection& connection, std::optional<BrowserGuard>& browser_guard,
                           std::optional<FirstLoadGuard>& first_loads, DomainRules rules, TabGuard::Setting setting,
                           Tabs tabs)
    : connection_(connection),
      browser_guard_(browser_guard),
      first_loads_(first_loads),
      rules_(std::move(rules)),
      tabs_(std::move(tabs)) {
    if (browser_guard_) {
        registration_ = browser_guard_->add({&rules_, tabs_.has_frame});
    } else {
        tab_guard_.emplace(connection_, rules_, setting);
        if (rules_.has_lists()) guard_first_loads();
    }
}

void ContextGuard::guard_first_loads() {
    if (!first_loads_ || registration_) return;
    registration_ = first_loads_->add([this](const BrowserEvent& paused) {
        if (!tabs_.has_frame(text_at(paused.params, "frameId"))) return false;
        tab_guard_.value().judge(paused);
        return true;
    });
}

void ContextGuard::add_tab(const std::string& session) {
    if (tab_guard_) tab_guard_->add_tab(session);
}

void ContextGuard::apply(const BrowserEvent& event) {
    if (tab_guard_) tab_guard_->apply(event);
    if (event.method != "Fetch.requestPaused" || !is_refused(rules_, event.params)) return;
    tabs_.note_refusal(event.params, Code::DomainBlocked, why_refused(text_at(member(event.params, "request"), "url")));
}

std::string_view ContextGuard::why_refused(std::string_view url) const {
    return rules_.blocks_as_local(url) ? "is on this machine or its network, where the task names no address"
                                       : "is outside the allowed sites";
}

bool ContextGuard::ends_with_tab() const {
    return connection_.locked([&] { return tab_guard_ && tab_guard_->refuses_some(); });
}

Cleanup ContextGuard::block_local_addresses(const Progress& progress) {
    if (browser_guard_) browser_guard_->intercept_local_requests(progress);
    connection_.locked([&] {
        rules_.blocks_local = true;
        if (tab_guard_) tab_guard_->guard_again();
    });
    guard_first_loads();
    return on_release([this] { connection_.locked([&] { rules_.blocks_local = false; }); });
}

void ContextGuard::set_load_approver(LoadApprover approver) {
    const auto on_refusal = [this](const Json& paused) {
        tabs_.note_refusal(paused, Code::ApprovalDenied, "the person has not approved");
    };
    connection_.locked([&] { tab_guard_.value().set_load_approver(std::move(approver), on_refusal); });
    guard_first_loads();
}

void ContextGuard::review_held_loads() {
    connection_.locked([&] { tab_guard_.value().review_held_requests(); });
}

}  // namespace browser_agent
