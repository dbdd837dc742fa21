// A run's cookies and site storage, kept for a day so that `resume` is still signed in. The file lies outside the run's
// folder, which may be passed on.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "agent/actions/resources.h"
#include "cdp/storage/saved_login.h"

namespace browser_agent {

// Not where the browser's profile has the login.
[[nodiscard]] bool keeps_login(const Options& options);

// A storage state. Nothing if it has expired or is missing.
[[nodiscard]] std::optional<std::filesystem::path> find_kept_login(const std::string& name,
                                                                   const Environment& environment);

// Keeps the file up to date from a thread of its own, so that a kill loses little and a step waits for nothing.
// It also removes the logins that have expired.
class LoginKeeper {
public:
    // The login and the resources must outlive it.
    LoginKeeper(const SavedLogin& login, const std::string& name, const Resources& resources);

    // The login may have changed.
    void refresh();
    // Until the last `refresh` is in the file, or for a moment at most.
    void await_refresh();
    // For the last time, and with the sites' databases, which take too long to read at each step.
    void finish();

private:
    void keep_fresh(const std::stop_token& stop);
    void write(StorageState state);

    const SavedLogin& login_;
    const Resources& resources_;
    std::filesystem::path file_;
    bool has_warned_ = false;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    int asked_ = 1;
    int done_ = 0;
    std::jthread thread_;
};

}  // namespace browser_agent
