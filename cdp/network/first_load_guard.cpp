#include "cdp/network/first_load_guard.h"

#include <algorithm>

namespace browser_agent {

FirstLoadGuard::FirstLoadGuard(Connection& connection)
    : connection_(connection), subscription_(connection.listen([this](const BrowserEvent& event) { apply(event); })) {}

Cleanup FirstLoadGuard::add(Judge judge) {
    const auto entry = connection_.locked([&] {
        if (judges_.empty())
            connection_.send(browser_session, "Fetch.enable",
                             {{"patterns", Json::array({{{"resourceType", "Document"}}})}});
        return judges_.insert(judges_.end(), std::move(judge));
    });
    return on_release([this, entry] {
        connection_.locked([&] {
            judges_.erase(entry);
            if (judges_.empty()) connection_.send(browser_session, "Fetch.disable");
        });
    });
}

void FirstLoadGuard::apply(const BrowserEvent& event) {
    if (event.method != "Fetch.requestPaused" || event.session != browser_session) return;
    if (std::ranges::none_of(judges_, [&](const Judge& judge) { return judge(event); }))
        connection_.send(browser_session, "Fetch.continueRequest", {{"requestId", member(event.params, "requestId")}});
}

}  // namespace browser_agent
