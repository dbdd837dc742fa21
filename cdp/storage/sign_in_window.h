// A window for a person to sign in. Its pages get no script of ours, and the size that the person gives them.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "cdp/storage/storage_keeper.h"

namespace browser_agent {

class SignInWindow {
public:
    // With `userDataDir` it is a window of that profile. `loaded` may be null.
    SignInWindow(Browser& browser, const Options& options, std::shared_ptr<const StorageState> loaded, const Log& log,
                 const Progress& progress);

    void open(const std::string& url, const Progress& progress);
    // Whether the person closed the last of its tabs before the deadline.
    [[nodiscard]] bool wait_until_closed(const Progress& progress) const;
    [[nodiscard]] StorageState state(const Progress& progress) const { return keeper_.collect(progress); }

private:
    void add(const AttachedPage& page);

    Browser& browser_;
    Identity identity_;
    std::string context_id_;
    StorageKeeper keeper_;
    std::function<void(const std::string&)> watch_;
    std::set<std::string> sessions_;  // Under the connection's lock.
    Connection::Subscription subscription_;
    Connection::Subscription offers_;
};

}  // namespace browser_agent
