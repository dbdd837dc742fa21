// A window for a person to sign in. Its pages get no script of ours, and the size that the person gives them.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/cleanup.h"
#include "base/log.h"
#include "cdp/browser.h"
#include "cdp/storage/login_merge.h"

namespace browser_agent {

struct AttachedPage;
class StorageKeeper;

class SignInWindow {
public:
    // With `userDataDir` it is a window of that profile. `loaded` may be null.
    SignInWindow(Browser& browser, const Options& options, std::shared_ptr<const StorageState> loaded, const Log& log,
                 const Progress& progress);
    ~SignInWindow();

    void open(const std::string& url, const Progress& progress);
    // Whether the person closed the last of its tabs before the deadline. Wait briefly and often: a profile drops its
    // session cookies as it closes, so `change` has those that were there when the last wait began.
    [[nodiscard]] bool wait_until_closed(const Progress& progress);
    [[nodiscard]] StorageChange change(const Progress& progress) const;

private:
    void add(const AttachedPage& page);
    [[nodiscard]] bool is_closed() const;

    Browser& browser_;
    Identity identity_;
    std::string context_id_;
    std::unique_ptr<StorageKeeper> keeper_;
    std::function<void(const std::string&)> watch_;
    bool saves_profile_;
    std::vector<Cookie> cookies_while_open_;
    std::set<std::string> sessions_;  // Under the connection's lock.
    Cleanup subscription_;
    Cleanup offers_;
};

}  // namespace browser_agent
