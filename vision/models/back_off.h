// When a server may be called again. Runs that share it all wait, so that one's rate limit is not the others' to find.
#pragma once

#include <mutex>

#include "base/progress.h"

namespace browser_agent {

class BackOff {
public:
    void hold(Duration delay);
    void wait(const Progress& progress) const;

private:
    mutable std::mutex mutex_;
    Clock::time_point until_;
};

}  // namespace browser_agent
