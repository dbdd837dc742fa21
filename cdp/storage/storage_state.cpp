#include "cdp/storage/storage_state.h"

#include <algorithm>

#include "base/error.h"
#include "base/net/url.h"
#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// Null, which has no entries, if the member is missing.
const Json& list_at(const Json& object, std::string_view key) {
    const Json& list = member(object, key);
    if (!list.is_array() && !list.is_null()) throw Error(Code::BadInput, "needs {} as a list.", in_quotes(key));
    return list;
}

StoredItems items_at(const Json& origin, std::string_view key) {
    StoredItems items;
    for (const Json& item : list_at(origin, key)) {
        if (!member(item, "name").is_string() || !member(item, "value").is_string()) {
            throw Error(Code::BadInput, R"(needs a "name" and a "value", both as text, for each item of {}.)", key);
        }
        items[text_at(item, "name")] = text_at(item, "value");
    }
    return items;
}

Json databases_in(const Json& origin) {
    Json databases = Json::array();
    for (const Json& database : list_at(origin, "indexedDB")) {
        const Json& stores = member(database, "stores");
        const auto is_store = [](const Json& store) {
            return member(store, "name").is_string() && member(store, "records").is_array() &&
                   member(store, "indexes").is_array();
        };
        if (!member(database, "name").is_string() || number_at(database, "version") < 1 || !stores.is_array() ||
            !std::all_of(stores.begin(), stores.end(), is_store)) {
            throw Error(Code::BadInput, "has a damaged database in indexedDB.");
        }
        databases.push_back(database);
    }
    return databases;
}

void add_origin(StorageState& state, const Json& written) {
    const auto url = Url::parse(text_at(written, "origin"));
    if (!url) throw Error(Code::BadInput, R"(needs an "origin" such as "https://example.com".)");
    if (url->scheme != "http" && url->scheme != "https") return;
    state.origins[url->origin()] = {items_at(written, "localStorage"), items_at(written, "sessionStorage"),
                                    databases_in(written)};
}

StorageState from_json(const Json& file, const std::string& source) {
    if (file.is_object() && !file.empty() && !file.contains("cookies") && !file.contains("origins")) {
        throw Error(Code::BadInput, R"({} is no storage state: it has neither "cookies" nor "origins".)", source);
    }
    with_error_prefix(source, [&] { return list_at(file, "cookies").size() + list_at(file, "origins").size(); });
    StorageState state;
    for (const Json& cookie : file.is_array() ? file : member(file, "cookies")) {
        const std::string place = fmt::format("{}: cookie {}", source, state.cookies.size() + 1);
        state.cookies.push_back(with_error_prefix(place, [&] { return Cookie::from_json(cookie); }));
    }
    int number = 0;
    for (const Json& origin : member(file, "origins")) {
        with_error_prefix(fmt::format("{}: origin {}", source, ++number), [&] { add_origin(state, origin); });
    }
    return state;
}

StorageState from_netscape(std::string_view text, const std::string& source) {
    const char line_end = contains(text, "\n") ? '\n' : '\r';
    StorageState state;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find(line_end));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string place = fmt::format("{}:{}: the cookie", source, number);
        if (auto cookie = with_error_prefix(place, [&] { return Cookie::from_netscape(line); })) {
            state.cookies.push_back(std::move(*cookie));
        }
    }
    return state;
}

Json item_list(const StoredItems& items) {
    Json list = Json::array();
    for (const auto& [name, value] : items) list.push_back({{"name", name}, {"value", value}});
    return list;
}

}  // namespace

StorageState StorageState::parse(std::string_view text, const std::string& source) {
    const std::string_view content = trim(text);
    if (content.empty()) throw Error(Code::BadInput, "{} is empty. Delete it, or save the login again.", source);
    const bool is_json = contains("{[/", content.substr(0, 1)) && !content.starts_with("[:");
    if (!is_json) return from_netscape(text, source);
    const Json file = parse_written_json(text, source);
    if (!file.is_structured()) throw Error(Code::BadInput, "{} is no storage state.", source);
    return from_json(file, source);
}

std::string StorageState::text() const {
    Json file{{"cookies", Json::array()}, {"origins", Json::array()}};
    for (const Cookie& cookie : cookies) file["cookies"].push_back(cookie.for_playwright());
    for (const auto& [origin, stored] : origins) {
        if (stored.empty()) continue;
        Json written{{"origin", origin}, {"localStorage", item_list(stored.local)}};
        if (!stored.session.empty()) written["sessionStorage"] = item_list(stored.session);
        if (!stored.databases.empty()) written["indexedDB"] = stored.databases;
        file["origins"].push_back(std::move(written));
    }
    return to_text(file, 2) + '\n';
}

bool is_of_site(const std::string& host, const std::string& site) {
    return host == site || host.ends_with("." + site);
}

std::string host_of_origin(const std::string& origin) {
    const auto url = Url::parse(origin);
    return url ? url->host : "";
}

std::shared_ptr<const StorageState> load_storage_state(const Options& options) {
    const std::string& source = options.storage_state;
    const std::string& target = options.save_storage_state;
    std::error_code ignored;
    const bool is_yet_to_be_saved =
        !source.empty() && !target.empty() && is_same_file(source, target) && !fs::exists(source, ignored);
    std::shared_ptr<const StorageState> state;
    if (!source.empty() && !is_yet_to_be_saved) {
        const std::string text = read_text_file(source);
        state = std::make_shared<const StorageState>(StorageState::parse(text, source));
    }
    return state;
}

}  // namespace browser_agent
