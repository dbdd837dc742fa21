// One connection: tabs that another agent drives, and what it may do in them.
#pragma once

#include <memory>
#include <string>

#include "agent/driver.h"
#include "agent/lending/backends.h"
#include "agent/lending/caller.h"

namespace browser_agent {

// One call at a time uses it.
class LentBrowser {
public:
    // Takes the secrets and the environment from `shared`, and its options from the backend.
    LentBrowser(std::string id, Backend& backend, const Resources& shared, const Progress& progress);

    // For as long as this is kept, questions go to that caller.
    [[nodiscard]] std::shared_ptr<void> attend(const Caller& caller);

    [[nodiscard]] const std::string& id() const { return id_; }
    [[nodiscard]] Backend& backend() const { return backend_; }
    [[nodiscard]] Resources& resources() { return resources_; }
    [[nodiscard]] Driver& driver() { return driver_; }

    [[nodiscard]] Outcome perform(const Json& action, const Progress& progress);
    // The paths of the files that were saved since this was last called.
    [[nodiscard]] std::vector<std::string> take_downloads();

private:
    std::string id_;
    Backend& backend_;
    Resources resources_;
    std::shared_ptr<Browser> browser_;
    Driver driver_;
    std::size_t downloads_taken_ = 0;
};

}  // namespace browser_agent
