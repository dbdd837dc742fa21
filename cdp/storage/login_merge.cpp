#include "cdp/storage/login_merge.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

namespace browser_agent {
namespace {

using CookieKey = std::tuple<std::string, std::string, std::string, std::string, bool>;

CookieKey merge_key_of(const Cookie& cookie) {
    const CookiePartition partition = cookie.partition.value_or(CookiePartition());
    return {cookie.domain, cookie.path, cookie.name, partition.top_level_site, partition.has_cross_site_ancestor};
}

std::string merge_key_of(const Json& database) {
    return text_at(database, "name");
}

template <typename List>
auto by_key(const List& entries) {
    using Entry = typename List::value_type;
    std::map<decltype(merge_key_of(std::declval<Entry>())), Entry> keyed;
    for (const Entry& entry : entries) keyed[merge_key_of(entry)] = entry;
    return keyed;
}

template <typename Map, typename SameValue>
void merge(Map& saved, const Map& before, const Map& after, SameValue same_value) {
    const auto holds = [&](const Map& map, const auto& key, const auto& entry) {
        const auto found = map.find(key);
        return found != map.end() && same_value(found->second, entry);
    };
    for (const auto& [key, entry] : before) {
        if (!after.contains(key) && holds(saved, key, entry)) saved.erase(key);
    }
    for (const auto& [key, entry] : after) {
        if (!holds(before, key, entry) || (before.at(key) != entry && holds(saved, key, entry))) saved[key] = entry;
    }
}

// What stays keeps its place, since the order of cookies is the order in which a site gets them.
template <typename List, typename SameValue>
void merge_list(List& saved, const List& before, const List& after, SameValue same_value) {
    auto keyed = by_key(saved);
    merge(keyed, by_key(before), by_key(after), same_value);
    const List earlier = saved;
    saved.clear();
    for (const List* list : {&earlier, &after}) {
        for (const auto& entry : *list) {
            if (auto node = keyed.extract(merge_key_of(entry))) saved.push_back(std::move(node.mapped()));
        }
    }
}

// Programs differ in the order of their keys.
bool same_database(const Json& one, const Json& other) {
    return nlohmann::json(one) == nlohmann::json(other);
}

void merge_origin(OriginState& saved, const OriginState& before, const OriginState& after) {
    merge(saved.local, before.local, after.local, std::equal_to());
    merge(saved.session, before.session, after.session, std::equal_to());
    merge_list(saved.databases, before.databases, after.databases, same_database);
}

}  // namespace

StorageState with_changes(StorageState saved, const StorageState& before, const StorageState& after) {
    merge_list(saved.cookies, before.cookies, after.cookies,
               [](const Cookie& one, const Cookie& other) { return one.value == other.value; });
    const OriginState nothing;
    for (const auto& [origin, stored] : before.origins) {
        if (!after.origins.contains(origin)) merge_origin(saved.origins[origin], stored, nothing);
    }
    for (const auto& [origin, stored] : after.origins) {
        const auto earlier = before.origins.find(origin);
        merge_origin(saved.origins[origin], earlier == before.origins.end() ? nothing : earlier->second, stored);
    }
    return saved;
}

StorageState with_copy_of(StorageState saved, const StorageState& state, const std::set<std::string>& sites) {
    const auto is_replaced = [&](const std::string& host) {
        return std::ranges::any_of(sites, [&](const std::string& site) { return is_of_site(host, site); });
    };
    std::erase_if(saved.cookies, [&](const Cookie& cookie) { return is_replaced(cookie.domain); });
    std::set<std::string> domains;
    for (const Cookie& cookie : saved.cookies) domains.insert(cookie.domain);
    for (const Cookie& cookie : state.cookies) {
        if (!domains.contains(cookie.domain)) saved.cookies.push_back(cookie);
    }
    for (const auto& [origin, stored] : state.origins) {
        if (saved.origins[origin].empty() || is_replaced(host_of_origin(origin))) saved.origins[origin] = stored;
    }
    return saved;
}

}  // namespace browser_agent
