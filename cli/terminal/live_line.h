// One line at the bottom of the terminal that tells how long work is going.
#pragma once

#include <functional>
#include <thread>

#include "base/log.h"
#include "cli/terminal/styled_text.h"

namespace browser_agent {

// It stays under whatever is logged or printed, gives way to questions, and is erased when the object ends. Unless
// stderr is a terminal and the log shows information, it does nothing. Have one at a time.
class LiveLine {
public:
    // Gets the columns that it may fill; more is cut off. It is called ten times a second on a thread of the line's
    // own, so it must lock what it reads. It may wait for a thread that is logging.
    using Writer = std::function<StyledText(std::size_t columns)>;

    LiveLine(const Log& log, Writer write);

private:
    std::jthread painter_;
};

}  // namespace browser_agent
