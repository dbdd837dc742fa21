// The browser in which programs run. It has no network, and shares nothing with the one that they drive.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "agent/code_mode/sandbox_page.h"

namespace browser_agent::code_mode {

// It starts on first use, and stays warm until this is destroyed. Every member may be called from any thread.
class Sandbox {
public:
    // Of the options, only browserPath counts. It inherits little of the environment.
    Sandbox(const Options& options, const Environment& environment);

    // A warm one if there is one. Starts the browser if it is not running.
    [[nodiscard]] std::unique_ptr<SandboxPage> take_page(const Progress& progress);
    // Only for a page whose program has come to rest. Destroying a page ends whatever runs in it.
    void give_back(std::unique_ptr<SandboxPage> page);

private:
    void cap_new_renderers(SandboxPage& page, const Progress& progress);

    Options options_;
    Environment environment_;

    std::mutex mutex_;
    std::shared_ptr<Browser> browser_;
    std::set<pid_t> renderers_;
    std::vector<std::unique_ptr<SandboxPage>> warm_pages_;
};

}  // namespace browser_agent::code_mode
