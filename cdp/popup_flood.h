// Tells a script that opens tabs in a loop from a page that merely opens too many.
#pragma once

#include <optional>

#include "cdp/tab.h"

namespace browser_agent {

// Such a script keeps the whole browser busy, and cannot be stopped: each new tab takes the interruption in its place.
class PopupFlood {
public:
    // For each tab that is turned away. Returns whether its opener has gone on for long without a turn for its timers.
    [[nodiscard]] bool is_endless_after_refusal(const Tab& opener);

private:
    std::optional<Reply> timer_;
    int refusals_ = 0;
};

}  // namespace browser_agent
