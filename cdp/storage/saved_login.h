// The storage state of one context: loaded into its first tab, and saved however its work ends.
#pragma once

#include <memory>
#include <string>

#include "base/log.h"
#include "cdp/context.h"

namespace browser_agent {

class LoginFile;
class StorageKeeper;
struct StorageChange;
struct StorageState;

class SavedLogin {
public:
    // Opens the context's first tab. `loaded` may be null. `is_watched` is needed for the two states below.
    SavedLogin(Context& context, const Options& options, const std::shared_ptr<const StorageState>& loaded, Log log,
               const Progress& progress, bool is_watched = false);
    SavedLogin(const SavedLogin&) = delete;
    SavedLogin& operator=(const SavedLogin&) = delete;
    // Saves, unless it is closed, and logs a failure.
    ~SavedLogin();

    // Puts what has changed into `saveStorageState`, if that is set. Returns what was not saved and why, or nothing.
    [[nodiscard]] std::string save();
    // The same, for the last time.
    [[nodiscard]] std::string close();

    // What browsing has made of the loaded state. Only for a run that saves it, or that has secrets to sign in with.
    [[nodiscard]] StorageChange change(const Progress& progress) const;
    // The login as it is now. The quick one has the sites' databases as they were loaded, and is for any thread.
    [[nodiscard]] StorageState quick_state(const Progress& progress) const;
    [[nodiscard]] StorageState whole_state(const Progress& progress) const;
    // Sets these cookies over the context's own.
    void take_cookies_of(const StorageState& state, const Progress& progress);

private:
    std::string path_;
    Log log_;
    std::unique_ptr<LoginFile> file_;  // Null if there is nothing more to save.
    std::unique_ptr<StorageKeeper> keeper_;
};

}  // namespace browser_agent
