// Tells a script that opens tabs in a loop from a page that merely opens too many.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "cdp/targets/page_target.h"

namespace browser_agent {

// Such a script keeps the whole browser busy, and cannot be stopped: each new tab takes the interruption in its place.
// All of this needs the connection's lock.
class PopupFlood {
public:
    void note_popup(const std::string& target_id) { popups_.insert(target_id); }
    // For each tab that is turned away. Returns whether its opener has gone on for long without a turn for its timers.
    [[nodiscard]] bool begins_with_refusal(PageTarget& opener);

    // Whether the document in that tab is the one that was found out.
    [[nodiscard]] bool comes_from(PageTarget& opener) const;
    // Whether that document's tab opened this one, and nobody has looked at it.
    [[nodiscard]] bool includes(PageTarget& tab) const;

private:
    std::set<std::string> popups_;
    std::optional<Reply> timer_;
    int refusals_ = 0;
    std::string source_id_;
    int source_document_ = 0;
};

}  // namespace browser_agent
