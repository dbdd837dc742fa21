// The storage state of one context: loaded into its first tab, and saved however its work ends.
#pragma once

#include <memory>

#include "agent/actions/action.h"
#include "cdp/context.h"

namespace browser_agent {

class StorageKeeper;

class SavedLogin {
public:
    // Opens the context's first tab.
    SavedLogin(Context& context, const Resources& resources, const Progress& progress);
    SavedLogin(const SavedLogin&) = delete;
    SavedLogin& operator=(const SavedLogin&) = delete;
    // Writes `saveStorageState`. If the browser cannot give its state, the file stays as it is and the log says so.
    ~SavedLogin();

private:
    std::string file_;
    Log log_;
    std::unique_ptr<StorageKeeper> keeper_;
};

}  // namespace browser_agent
