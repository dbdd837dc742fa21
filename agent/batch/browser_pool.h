// A few browsers that many jobs share. One that has died or grown gets no more jobs, and ends with its last.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "cdp/browser.h"

namespace browser_agent {

struct BrowserLimits {
    int jobs_at_once = 8;
    std::size_t bytes = std::size_t{1} << 30;  // Without the pages' own processes, which end with their job.
    int jobs_in_all = 250;
};

// Any thread may call it.
class BrowserPool {
public:
    BrowserPool(const Options& options, Environment environment, BrowserLimits limits = {})
        : options_(options), environment_(std::move(environment)), limits_(limits) {}

    // It counts as having one more job for as long as the pointer lives. Throws BrowserUnavailable.
    [[nodiscard]] std::shared_ptr<Browser> borrow(const Progress& progress);
    // For one that still runs but has stopped answering.
    void retire(const std::shared_ptr<Browser>& browser);

private:
    struct Member {
        std::shared_ptr<Browser> browser;
        int jobs_had = 0;
    };

    [[nodiscard]] bool is_worn_out(const Member& member, const Progress& progress) const;

    const Options& options_;
    Environment environment_;
    BrowserLimits limits_;
    std::mutex mutex_;
    std::vector<Member> members_;
};

}  // namespace browser_agent
