// Carries what one run changed in its browser over to a saved login, which others may have changed meanwhile.
#pragma once

#include <set>
#include <string>

#include "cdp/storage/storage_state.h"

namespace browser_agent {

struct StorageChange {
    StorageState before;  // As the browser held it, which is not always as a file gave it.
    StorageState after;
    std::set<std::string> used_sites;  // Such as example.com: those that a tab showed with a state from before.
    std::set<std::string> unread;      // Origins whose storage the browser did not give. They count as unchanged.
    bool is_of_profile = false;
};

// A three-way merge, by cookie, item and database. A new value always goes in. A removal or a new expiry is about the
// value that the run had, and leaves another alone.
[[nodiscard]] StorageState with_changes(StorageState saved, const StorageState& before, const StorageState& after);

// For a state that began elsewhere than in `saved`. It takes the place of what `saved` has of `sites`, so that two
// accounts are not mixed, and gives `saved` the domains and origins that it lacks.
[[nodiscard]] StorageState with_copy_of(StorageState saved, const StorageState& state,
                                        const std::set<std::string>& sites);

}  // namespace browser_agent
