// One connection: tabs that another agent drives, and what it may do in them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/code_mode/script_host.h"
#include "agent/dispatch/caller.h"
#include "agent/dispatch/dispatcher.h"
#include "agent/dispatch/origin_gate.h"
#include "agent/server/backends.h"
#include "base/cleanup.h"
#include "cdp/page_log.h"

namespace browser_agent {

// What a new context begins with: the newest login where `saveStorageState` keeps the file of `storageState` fresh.
[[nodiscard]] std::shared_ptr<const StorageState> newest_storage_state(const Resources& shared);

// One call at a time uses it. Destroying it closes its tabs, but for those of the person and those marked for them.
class BrowserSession final : public ScriptHost {
public:
    // Takes the secrets and the environment from `shared`, and its options from the backend.
    BrowserSession(std::string id, Backend& backend, Backends& backends, Approvals& approvals, const Resources& shared,
                   const Progress& progress);

    // For as long as this is kept, questions go to that caller.
    [[nodiscard]] Cleanup attach_caller(const Caller& caller, const Progress& progress);

    [[nodiscard]] const std::string& id() const { return id_; }
    [[nodiscard]] Backend& backend() const { return backend_; }
    [[nodiscard]] Resources& resources() { return resources_; }
    [[nodiscard]] Driver& driver() { return driver_; }
    [[nodiscard]] PageLog& page_log() { return page_log_; }
    [[nodiscard]] const Dispatcher& dispatcher() const { return dispatcher_; }

    [[nodiscard]] Json backends(const Progress& progress) override { return backends_.list(progress); }
    [[nodiscard]] Json unclaimed_tabs(const Progress& progress) override;
    int claim_tab(const std::string& id, const Progress& progress) override;

    // The paths of the files that were saved since this was last called.
    [[nodiscard]] std::vector<std::string> take_downloads();
    // The numbers of the marked tabs that are still open.
    [[nodiscard]] std::vector<int> marked_tabs();
    void close_unmarked_tabs(const Progress& progress);

private:
    std::string id_;
    Backend& backend_;
    Backends& backends_;
    Resources resources_;
    std::optional<OriginGate> gate_;
    std::shared_ptr<Browser> browser_;
    Driver driver_;
    PageLog page_log_{driver_.context()};
    Dispatcher dispatcher_{resources_, driver_};
    std::size_t downloads_taken_ = 0;
};

}  // namespace browser_agent
