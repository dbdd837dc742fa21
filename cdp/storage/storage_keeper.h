// Puts a storage state into one context of a browser, and tells what browsing has made of it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/log.h"
#include "cdp/browser.h"
#include "cdp/storage/login_merge.h"

namespace browser_agent {

class BlankVisitor;
class VisitLog;

// What the browser will not take or give is left out with a warning. Only what ends a run is thrown.
class StorageKeeper {
public:
    // `context_id` is empty for the profile's own context. `loaded` may be null, and many keepers may share it.
    StorageKeeper(Browser& browser, std::string context_id, std::shared_ptr<const StorageState> loaded, Log log);

    // Once, through the paused page that is to be the first tab, since sessionStorage belongs to a tab.
    void restore(const std::string& session, const Progress& progress);

    // To be called with each tab's session before its page runs, with the connection's lock held. Ask for it before
    // `restore`, if `collect` is to follow.
    [[nodiscard]] std::function<void(const std::string&)> watcher();
    // Of the tabs that the watcher was given, and of what was loaded. It disturbs none of them.
    [[nodiscard]] StorageChange collect(const Progress& progress) const;
    // What the watched tabs have stored, and the databases as they were loaded. It opens no page, and any thread may
    // call it. It needs the watcher, and is not for a profile.
    [[nodiscard]] StorageState quick_state(const Progress& progress) const;
    // The same with the databases as they are, which takes a page of its own if a site has any.
    [[nodiscard]] StorageState whole_state(const Progress& progress) const;
    // The cookies of its `after` alone.
    [[nodiscard]] std::vector<Cookie> cookies(const Progress& progress) const;
    void set_cookies(const std::vector<Cookie>& wanted, const Progress& progress) const;
    // Makes this the `before` of the next `collect`.
    void count_from(StorageState state) { before_ = std::move(state); }

private:
    void restore_origin(BlankVisitor& visitor, const std::string& origin, const Progress& progress);
    [[nodiscard]] std::vector<Cookie> all_cookies(const Progress& progress) const;
    [[nodiscard]] std::vector<Cookie> own_cookies(std::vector<Cookie> cookies) const;
    [[nodiscard]] bool may_have_databases(const std::string& origin, const Progress& progress) const;
    void collect_origins(const std::set<std::string>& origins, StorageChange& change, const Progress& progress) const;

    Browser& browser_;
    std::string context_id_;
    std::shared_ptr<const StorageState> loaded_;
    StorageState before_;  // Kept only with a watcher.
    // By origin: the text of each loaded database as the browser gives it back, and the form that its file had.
    std::map<std::string, std::map<std::string, Json>> given_databases_;
    Log log_;
    std::shared_ptr<VisitLog> visit_log_;
};

}  // namespace browser_agent
