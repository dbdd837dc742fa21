// Puts a storage state into one context of a browser, and takes the state out that browsing has made of it.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/log.h"
#include "cdp/browser.h"
#include "cdp/storage/storage_state.h"

namespace browser_agent {

class VisitLog;

// What the browser will not take or give is left out with a warning. Only what ends a run is thrown.
class StorageKeeper {
public:
    // `context_id` is empty for the profile's own context. `loaded` may be null, and many keepers may share it.
    StorageKeeper(Browser& browser, std::string context_id, std::shared_ptr<const StorageState> loaded, Log log);

    // Once, through the paused page that is to be the first tab, since sessionStorage belongs to a tab.
    void restore(const std::string& session, const Progress& progress) const;

    // To be called with each tab's session before its page runs, with the connection's lock held.
    [[nodiscard]] std::function<void(const std::string&)> watcher();
    // Of the tabs that the watcher was given, and of what was loaded. It disturbs none of them.
    [[nodiscard]] StorageState collect(const Progress& progress) const;
    // That part of it alone.
    [[nodiscard]] std::vector<Cookie> cookies(const Progress& progress) const;

private:
    void set_cookies(const Progress& progress) const;
    void collect_origins(const std::set<std::string>& origins, StorageState& state, const Progress& progress) const;

    Browser& browser_;
    std::string context_id_;
    std::shared_ptr<const StorageState> loaded_;
    Log log_;
    std::shared_ptr<VisitLog> visit_log_;
};

}  // namespace browser_agent
