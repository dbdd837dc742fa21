#include "cdp/storage/storage_keeper.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "cdp/storage/blank_visitor.h"
#include "cdp/storage/visit_log.h"

namespace browser_agent {
namespace {

// Nothing for one that could not be set again, as of a sandboxed frame or a local file.
std::optional<Cookie> cookie_to_save(const Json& written) {
    if (flag_at(written, "partitionKeyOpaque")) return std::nullopt;
    try {
        return Cookie::from_json(written);
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool is_of_site(const Cookie& cookie, const std::string& site) {
    return cookie.domain == site || cookie.domain.ends_with("." + site);
}

// As pairs, since an object would not carry a name such as __proto__ into the page.
Json as_pairs(const StoredItems& items) {
    Json pairs = Json::array();
    for (const auto& [name, value] : items) pairs.push_back(Json::array({name, value}));
    return pairs;
}

}  // namespace

StorageKeeper::StorageKeeper(Browser& browser, std::string context_id, std::shared_ptr<const StorageState> loaded,
                             Log log)
    : browser_(browser),
      context_id_(std::move(context_id)),
      loaded_(loaded ? std::move(loaded) : std::make_shared<const StorageState>()),
      log_(std::move(log)) {}

void StorageKeeper::restore(const std::string& session, const Progress& progress) const {
    if (!loaded_->cookies.empty()) set_cookies(progress);
    std::optional<BlankVisitor> visitor;
    for (const auto& [origin, stored] : loaded_->origins) {
        if (stored.empty()) continue;
        if (!visitor) visitor.emplace(browser_.connection(), session);
        try {
            const Json content{{"local", as_pairs(stored.local)},
                               {"session", as_pairs(stored.session)},
                               {"databases", stored.databases}};
            visitor->call_at(origin, "restore", content, progress);
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);
            log_.warn("The storage of {} could not be restored. {}", origin, error.what());
        }
    }
    if (visitor) visitor->leave(progress);
}

void StorageKeeper::set_cookies(const Progress& progress) const {
    const auto is_taken = [&](const Json& cookies) {
        try {
            browser_.connection().call(browser_session, "Storage.setCookies",
                                       in_context(context_id_, {{"cookies", cookies}}), progress);
            return true;
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);
            return false;
        }
    };
    Json all = Json::array();
    for (const Cookie& cookie : loaded_->cookies) all.push_back(cookie.for_protocol());
    if (is_taken(all)) return;
    // One cookie that breaks the browser's rules fails them all.
    std::vector<std::string> refused;
    for (const Cookie& cookie : loaded_->cookies) {
        if (is_taken(Json::array({cookie.for_protocol()}))) continue;
        refused.push_back(fmt::format("{} of {}", in_quotes(cookie.name), cookie.domain));
    }
    log_.warn("The browser refused these cookies: {}", shorten(join(refused, ", "), 300));
}

std::function<void(const std::string&)> StorageKeeper::watcher() {
    Visits earlier;
    for (const auto& [origin, stored] : loaded_->origins) earlier.session_storage[origin] = stored.session;
    visit_log_ = std::make_shared<VisitLog>(browser_.connection(), std::move(earlier));
    return [log = visit_log_](const std::string& session) { log->watch(session); };
}

std::vector<Cookie> StorageKeeper::cookies(const Progress& progress) const {
    const Visits visits = visit_log_ ? visit_log_->visits() : Visits();
    // A person's browser has logins that are none of this run's business.
    const bool takes_all = !browser_.is_attached() || !context_id_.empty();
    const Json jar = browser_.connection().call(browser_session, "Storage.getCookies",
                                                in_context(context_id_, Json::object()), progress);
    std::vector<Cookie> taken;
    for (const Json& written : member(jar, "cookies")) {
        auto cookie = cookie_to_save(written);
        const auto is_its_site = [&](const std::string& site) { return is_of_site(*cookie, site); };
        if (cookie && (takes_all || std::ranges::any_of(visits.sites, is_its_site))) {
            taken.push_back(std::move(*cookie));
        }
    }
    return taken;
}

StorageState StorageKeeper::collect(const Progress& progress) const {
    const Visits visits = visit_log_ ? visit_log_->visits() : Visits();
    StorageState state{.cookies = cookies(progress), .origins = loaded_->origins};
    for (const auto& [origin, items] : visits.session_storage) state.origins[origin].session = items;

    if (!visits.origins.empty()) collect_origins(visits.origins, state, progress);
    return state;
}

void StorageKeeper::collect_origins(const std::set<std::string>& origins, StorageState& state,
                                    const Progress& progress) const {
    Connection& connection = browser_.connection();
    const Json how{{"background", true}, {"newWindow", true}};
    const AttachedPage page = browser_.pages().open(context_id_, how, progress);
    BlankVisitor visitor(connection, page.session);
    for (const std::string& origin : origins) {
        try {
            const Json found = visitor.call_at(origin, "collect", nullptr, progress);
            OriginState& stored = state.origins[origin];
            stored.local.clear();
            for (const Json& pair : member(found, "local"))
                pair.at(1).get_to(stored.local[pair.at(0).get<std::string>()]);
            stored.databases = member(found, "databases");
            for (const Json& gap : member(found, "gaps")) {
                log_.warn("The saved state of {} lacks {}.", origin, shorten(gap.get<std::string>(), 200));
            }
        } catch (const Error& error) {
            if (error.ends_run()) throw;
            log_.warn("The storage of {} could not be read. {}", origin, error.what());
        }
    }
    // Its answer also shows that the browser has lived through the reading.
    connection.call(browser_session, "Target.closeTarget", {{"targetId", page.target_id}}, Progress(30s));
}

}  // namespace browser_agent
