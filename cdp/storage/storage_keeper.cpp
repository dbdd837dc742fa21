#include "cdp/storage/storage_keeper.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "cdp/storage/blank_visitor.h"
#include "cdp/storage/visit_log.h"
#include "cdp/targets/browser_target.h"

namespace browser_agent {
namespace {

constexpr Duration busy_page_timeout = 200ms;
constexpr Duration last_reading_timeout = 2s;

// Nothing for one that could not be set again, as of a sandboxed frame or a local file.
std::optional<Cookie> cookie_to_save(const Json& written) {
    if (flag_at(written, "partitionKeyOpaque")) return std::nullopt;
    try {
        return Cookie::from_json(written);
    } catch (const Error&) {
        return std::nullopt;
    }
}

// As pairs, since an object would not carry a name such as __proto__ into the page.
Json as_pairs(const StoredItems& items) {
    Json pairs = Json::array();
    for (const auto& [name, value] : items) pairs.push_back(Json::array({name, value}));
    return pairs;
}

// Returns what the browser left out.
Json read_origin(BlankVisitor& visitor, const std::string& origin, OriginState& stored, const Progress& progress) {
    const Json found = visitor.call_at(origin, "collect", nullptr, progress);
    stored.local.clear();
    for (const Json& pair : member(found, "local")) pair.at(1).get_to(stored.local[pair.at(0).get<std::string>()]);
    stored.databases = member(found, "databases");
    return member(found, "gaps");
}

std::set<std::string> used_sites(const StorageChange& change, const Visits& visits) {
    std::set<std::string> hosts;
    for (const Cookie& cookie : change.before.cookies) hosts.insert(cookie.domain);
    for (const auto& [origin, stored] : change.before.origins) {
        if (!stored.empty()) hosts.insert(host_of_origin(origin));
    }
    // What a profile had stored is not known, but a removal shows that it had something.
    if (change.is_of_profile) {
        for (const std::string& origin : visits.removed_from) hosts.insert(host_of_origin(origin));
    }
    std::set<std::string> sites = visits.sites;
    std::erase_if(sites, [&](const std::string& site) {
        return std::ranges::none_of(hosts, [&](const std::string& host) { return is_of_site(host, site); });
    });
    return sites;
}

}  // namespace

StorageKeeper::StorageKeeper(Browser& browser, std::string context_id, std::shared_ptr<const StorageState> loaded,
                             Log log)
    : browser_(browser),
      context_id_(std::move(context_id)),
      loaded_(loaded ? std::move(loaded) : std::make_shared<const StorageState>()),
      log_(std::move(log)) {}

void StorageKeeper::restore(const std::string& session, const Progress& progress) {
    if (!loaded_->cookies.empty()) set_cookies(loaded_->cookies, progress);
    // The browser refuses some cookies and shortens the life of others, and neither is a change by the run.
    if (visit_log_) before_ = {all_cookies(progress), loaded_->origins};
    std::optional<BlankVisitor> visitor;
    for (const auto& [origin, stored] : loaded_->origins) {
        if (stored.empty()) continue;
        if (!visitor) visitor.emplace(browser_.target().connection, session);
        restore_origin(*visitor, origin, progress);
    }
    if (visitor) visitor->leave(progress);
}

void StorageKeeper::restore_origin(BlankVisitor& visitor, const std::string& origin, const Progress& progress) {
    const OriginState& stored = loaded_->origins.at(origin);
    const Json content{
        {"local", as_pairs(stored.local)}, {"session", as_pairs(stored.session)}, {"databases", stored.databases}};
    // Databases come back in another form than other programs write them, and a failure leaves a part.
    bool is_held_as_given = stored.databases.empty();
    try {
        visitor.call_at(origin, "restore", content, progress);
    } catch (const Error& error) {
        rethrow_if_fatal(error, progress);
        log_.warn("The storage of {} could not be restored. {}", origin, error.what());
        is_held_as_given = false;
    }
    if (!visit_log_ || is_held_as_given) return;
    OriginState& held = before_.origins[origin];
    try {
        read_origin(visitor, origin, held, progress);
    } catch (const Error& error) {
        rethrow_if_fatal(error, progress);
    }
    for (Json& database : held.databases) {
        for (const Json& given : stored.databases) {
            if (text_at(given, "name") != text_at(database, "name")) continue;
            given_databases_[origin][to_text(database)] = given;
            database = given;
        }
    }
}

void StorageKeeper::set_cookies(const std::vector<Cookie>& wanted, const Progress& progress) const {
    const auto is_taken = [&](const Json& cookies) {
        try {
            browser_.target().connection.call(browser_session, "Storage.setCookies",
                                              in_context(context_id_, {{"cookies", cookies}}), progress);
            return true;
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);
            return false;
        }
    };
    Json all = Json::array();
    for (const Cookie& cookie : wanted) all.push_back(cookie.for_protocol());
    if (is_taken(all)) return;
    // One cookie that breaks the browser's rules fails them all.
    std::vector<std::string> refused;
    for (const Cookie& cookie : wanted) {
        if (is_taken(Json::array({cookie.for_protocol()}))) continue;
        refused.push_back(fmt::format("{} of {}", in_quotes(cookie.name), cookie.domain));
    }
    log_.warn("The browser refused these cookies: {}", shorten(join(refused, ", "), 300));
}

std::function<void(const std::string&)> StorageKeeper::watcher() {
    Visits earlier;
    for (const auto& [origin, stored] : loaded_->origins) {
        earlier.session_storage[origin] = stored.session;
        earlier.local_storage[origin] = stored.local;
    }
    visit_log_ = std::make_shared<VisitLog>(browser_.target().connection, std::move(earlier));
    return [log = visit_log_](const std::string& session) { log->watch(session); };
}

std::vector<Cookie> StorageKeeper::all_cookies(const Progress& progress) const {
    const Json jar = browser_.target().connection.call(browser_session, "Storage.getCookies",
                                                       in_context(context_id_, Json::object()), progress);
    std::vector<Cookie> cookies;
    for (const Json& written : member(jar, "cookies")) {
        if (auto cookie = cookie_to_save(written)) cookies.push_back(std::move(*cookie));
    }
    return cookies;
}

// A person's browser has logins that are none of this run's business.
std::vector<Cookie> StorageKeeper::own_cookies(std::vector<Cookie> cookies) const {
    if (!browser_.capabilities().belongs_to_person || !context_id_.empty()) return cookies;
    const Visits visits = visit_log_ ? visit_log_->visits() : Visits();
    std::erase_if(cookies, [&](const Cookie& cookie) {
        return std::ranges::none_of(visits.sites,
                                    [&](const std::string& site) { return is_of_site(cookie.domain, site); });
    });
    return cookies;
}

std::vector<Cookie> StorageKeeper::cookies(const Progress& progress) const {
    return own_cookies(all_cookies(progress));
}

StorageChange StorageKeeper::collect(const Progress& progress) const {
    const Visits visits = visit_log_ ? visit_log_->visits() : Visits();
    StorageChange change{.before = {own_cookies(before_.cookies), before_.origins},
                         .after = {cookies(progress), before_.origins},
                         .is_of_profile = context_id_.empty()};
    change.used_sites = used_sites(change, visits);
    for (const auto& [origin, items] : visits.session_storage) change.after.origins[origin].session = items;
    if (!visits.origins.empty()) collect_origins(visits.origins, change, progress);
    for (const auto& [origin, given] : given_databases_) {
        for (Json& database : change.after.origins[origin].databases) {
            if (const auto same = given.find(to_text(database)); same != given.end()) database = same->second;
        }
    }
    return change;
}

StorageState StorageKeeper::quick_state(const Progress& progress) const {
    StorageState state{all_cookies(progress), loaded_->origins};
    visit_log_->read_new_pages(progress.within(busy_page_timeout));
    Visits visits = visit_log_->visits();
    for (auto& [origin, items] : visits.session_storage) state.origins[origin].session = std::move(items);
    for (auto& [origin, items] : visits.local_storage) state.origins[origin].local = std::move(items);
    return state;
}

StorageState StorageKeeper::whole_state(const Progress& progress) const {
    visit_log_->read_new_pages(progress.within(last_reading_timeout));
    StorageChange change{.after = quick_state(progress)};
    const Visits visits = visit_log_->visits();
    std::set<std::string> origins = visits.origins;
    std::erase_if(origins, [&](const std::string& origin) {
        return !visits.left_unread.contains(origin) && !may_have_databases(origin, progress);
    });
    if (origins.empty()) return std::move(change.after);
    StorageKeeper quiet = *this;  // Nobody asked for this state, so its gaps are no news.
    quiet.log_ = {};
    quiet.collect_origins(origins, change, progress);
    return std::move(change.after);
}

// The browser answers for the context of the tab that is asked, and leaves its page alone.
bool StorageKeeper::may_have_databases(const std::string& origin, const Progress& progress) const {
    const std::string session = visit_log_->any_session();
    if (session.empty()) return true;
    const Json usage =
        browser_.target().connection.call(session, "Storage.getUsageAndQuota", {{"origin", origin}}, progress);
    const Json& kinds = member(usage, "usageBreakdown");
    return std::any_of(kinds.begin(), kinds.end(), [](const Json& kind) {
        return text_at(kind, "storageType") == "indexeddb" && number_at(kind, "usage") > 0;
    });
}

void StorageKeeper::collect_origins(const std::set<std::string>& origins, StorageChange& change,
                                    const Progress& progress) const {
    Connection& connection = browser_.target().connection;
    const Json how{{"background", true}, {"newWindow", true}};
    const AttachedPage page = browser_.target().pages.open(context_id_, how, progress);
    BlankVisitor visitor(connection, page.session);
    for (const std::string& origin : origins) {
        try {
            for (const Json& gap : read_origin(visitor, origin, change.after.origins[origin], progress)) {
                log_.warn("The saved state of {} lacks {}.", origin, shorten(gap.get<std::string>(), 200));
            }
        } catch (const Error& error) {
            if (error.ends_run()) throw;
            log_.warn("The storage of {} could not be read. {}", origin, error.what());
            change.unread.insert(origin);
        }
    }
    // Its answer also shows that the browser has lived through the reading.
    connection.call(browser_session, "Target.closeTarget", {{"targetId", page.target_id}}, Progress(30s));
}

}  // namespace browser_agent
