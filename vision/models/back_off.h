// When a server may be called again. Runs that share it all wait, so that one's rate limit is not the others' to find.
#pragma once

#include <mutex>
#include <optional>

#include "base/progress.h"

namespace browser_agent {

class BackOff {
public:
    // Holds calls back for what the server asked, else for longer with each earlier retry. Returns how long.
    Duration hold(int earlier_retries, std::optional<Duration> requested);
    void wait(const Progress& progress) const;

private:
    mutable std::mutex mutex_;
    Clock::time_point until_;
};

}  // namespace browser_agent
