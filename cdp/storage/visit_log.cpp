#include "cdp/storage/visit_log.h"

#include <optional>
#include <utility>

#include "base/error.h"
#include "base/net/url.h"

namespace browser_agent {
namespace {

// Nothing if the tab has moved on.
std::optional<StoredItems> items_in(const Reply& reply) {
    try {
        const Json answer = reply.take();
        StoredItems items;
        for (const Json& pair : member(answer, "entries")) pair.at(1).get_to(items[pair.at(0).get<std::string>()]);
        return items;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

VisitLog::VisitLog(Connection& connection, Visits earlier)
    : connection_(connection),
      visits_(std::move(earlier)),
      subscription_(connection.listen([this](const BrowserEvent& event) { apply(event); })) {}

void VisitLog::watch(const std::string& session) {
    tab_of_session_.try_emplace(session, session);
    connection_.send(session, "Page.enable");
    connection_.send(session, "DOMStorage.enable");
}

Visits VisitLog::visits() const {
    return connection_.locked([&] { return visits_; });
}

void VisitLog::read_new_pages(const Progress& progress) {
    int changes = 0;
    const auto unread_tabs = connection_.locked([&] {
        changes = changes_;
        return unread_origin_of_tab_;
    });
    for (const auto& unread : unread_tabs) {
        const std::string& origin = unread.second;
        const Json area{{"storageKey", origin + "/"}, {"isLocalStorage", true}};
        const Reply reply = connection_.send(unread.first, "DOMStorage.getDOMStorageItems", {{"storageId", area}});
        if (!connection_.wait(progress, [&] { return reply.arrived(); })) continue;
        auto items = items_in(reply);
        connection_.locked([&] {
            if (changes != changes_) return;
            if (items) visits_.local_storage[origin] = std::move(*items);
            unread_origin_of_tab_.erase(unread.first);
        });
    }
}

std::string VisitLog::any_session() const {
    return connection_.locked([&] { return site_of_tab_.empty() ? "" : site_of_tab_.begin()->first; });
}

void VisitLog::apply(const BrowserEvent& event) {
    if (event.method == "Target.detachedFromTarget") {
        tab_of_session_.erase(text_at(event.params, "sessionId"));
        site_of_tab_.erase(text_at(event.params, "sessionId"));
    }
    const auto tab = tab_of_session_.find(event.session);
    if (tab == tab_of_session_.end()) return;
    if (event.method == "Page.frameNavigated") {
        note_frame(member(event.params, "frame"), tab->second);
    } else if (event.method.starts_with("DOMStorage.")) {
        note_storage(event);
    } else if (event.method == "Target.attachedToTarget" &&
               text_at(member(event.params, "targetInfo"), "type") == "iframe") {
        tab_of_session_[text_at(event.params, "sessionId")] = tab->second;
        watch(text_at(event.params, "sessionId"));
    }
}

void VisitLog::note_frame(const Json& frame, const std::string& tab) {
    const std::string origin = text_at(frame, "securityOrigin");
    const auto url = Url::parse(origin);
    if (!url || !is_web_scheme(url->scheme)) return;
    std::string site = text_at(frame, "domainAndRegistry");
    if (site.empty()) site = url->host;
    if (!frame.contains("parentId")) {
        visits_.sites.insert(site);
        site_of_tab_[tab] = site;
        const std::string left = std::exchange(unread_origin_of_tab_[tab], origin);
        if (!left.empty() && left != origin) visits_.left_unread.insert(left);
        ++changes_;
    }
    if (site_of_tab_[tab] == site) visits_.origins.insert(origin);
}

void VisitLog::note_storage(const BrowserEvent& event) {
    const Json& area = member(event.params, "storageId");
    const std::string origin = text_at(area, "securityOrigin");
    const bool is_partitioned = text_at(area, "storageKey", origin + "/") != origin + "/";
    if (is_partitioned || !is_web_scheme(scheme_of(origin))) return;
    visits_.origins.insert(origin);
    if (event.method.ends_with("Cleared") || event.method.ends_with("Removed")) visits_.removed_from.insert(origin);
    const bool is_local = flag_at(area, "isLocalStorage");
    if (is_local) ++changes_;
    StoredItems& items = (is_local ? visits_.local_storage : visits_.session_storage)[origin];
    if (event.method == "DOMStorage.domStorageItemsCleared") {
        items.clear();
    } else if (event.method == "DOMStorage.domStorageItemRemoved") {
        items.erase(text_at(event.params, "key"));
    } else {
        items[text_at(event.params, "key")] = text_at(event.params, "newValue");
    }
}

}  // namespace browser_agent
