// What sites have stored in a browser, and the file that keeps it: Playwright's, with sessionStorage added.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "cdp/storage/cookie.h"
#include "config/options.h"

namespace browser_agent {

using StoredItems = std::map<std::string, std::string>;

struct OriginState {
    [[nodiscard]] bool empty() const { return local.empty() && session.empty() && databases.empty(); }
    friend bool operator==(const OriginState&, const OriginState&) = default;

    StoredItems local;
    StoredItems session;
    Json databases = Json::array();  // IndexedDB, as the file has it. Only page/origin_storage.js looks inside.
};

struct StorageState {
    // Also reads cookies.txt and a JSON list of cookies. Throws BadInput, naming `source` and the place.
    [[nodiscard]] static StorageState parse(std::string_view text, const std::string& source);
    [[nodiscard]] std::string text() const;
    friend bool operator==(const StorageState&, const StorageState&) = default;

    std::vector<Cookie> cookies;
    std::map<std::string, OriginState> origins;
};

// Whether a host or a cookie's domain is the site, such as example.com, or under it.
[[nodiscard]] bool is_of_site(const std::string& host, const std::string& site);
[[nodiscard]] std::string host_of_origin(const std::string& origin);

// The state of `storageState`, or null if there is none. A file that `saveStorageState` names too need not exist yet.
// Throws BadInput.
[[nodiscard]] std::shared_ptr<const StorageState> load_storage_state(const Options& options);

}  // namespace browser_agent
