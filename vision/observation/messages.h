// The alerts, status lines and toasts that a page shows.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/progress.h"

namespace browser_agent {

class Page;
struct Observation;

struct PageMessage {
    std::vector<std::string> pieces;  // The page's words, filtered, as its markup divides them.
    bool is_alert = false;
    bool was_there = false;   // When the watch began, so it may be a lasting part of the page.
    bool is_told = false;     // The browser showed it, and has a notice of its own for it.
    bool is_rewrite = false;  // It is no message, but what the field that was last typed into held as it was left.

    [[nodiscard]] std::string text() const;
    // A status line that differs only in its numbers has taken its place, and counts.
    [[nodiscard]] bool is_in(const Observation& observation) const;
};

// Begins the watch in the main frame, as an observation does in each frame that it reads. Throws as World's calls do.
void watch_messages(const std::shared_ptr<Page>& tab, const Progress& progress);

// Those that have appeared since this was last called. It asks nothing of the page.
[[nodiscard]] std::vector<PageMessage> take_messages(Page& tab);

}  // namespace browser_agent
