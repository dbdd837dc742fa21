// Whether a tab's page answers a posted form, so that loading it again would post the form again.
#pragma once

#include <optional>
#include <string>

#include "cdp/protocol/connection.h"

namespace browser_agent {

class PostedPage {
public:
    void apply(const BrowserEvent& event, const std::string& main_frame_id);

    // Nothing for a page that was there before the tab was ours.
    [[nodiscard]] std::optional<bool> would_post_again() const { return has_own_entry_ ? false : was_posted_; }

private:
    std::string posting_loader_;
    std::optional<bool> was_posted_;
    bool has_own_entry_ = false;  // Its script has made the history entry, which then holds no form.
};

}  // namespace browser_agent
