// Keeps a tab's viewport at its size in CSS pixels, whatever zoom a person has set for the site.
#pragma once

#include <map>
#include <string>

#include "cdp/targets/page_target.h"

namespace browser_agent {

// The zoom itself is a setting of the profile, which other tabs share. So the view grows by as much, and its
// pixels shrink by as much.
class PageZoom {
public:
    // On the I/O thread.
    void apply(const BrowserEvent& event);
    // Asks the page only if its zoom may have changed, and if it can answer now.
    void make_up_for(Page& tab, const Progress& progress);

private:
    struct Known {
        double zoom = 1;
        bool is_stale = true;
    };

    std::map<std::string, Known> by_session_;  // Under the connection's lock.
};

}  // namespace browser_agent
