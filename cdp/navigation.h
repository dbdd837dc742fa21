// Takes a tab elsewhere, whatever state its page is in: behind a dialog, frozen or crashed.
#pragma once

#include <string>

#include "cdp/tab.h"

namespace browser_agent {

// Each returns once the load has begun, or once the page has opened a dialog to ask about leaving.
// They throw NavigationFailed, DomainBlocked or Timeout.
// load_url gives the id of its loader, which a LoadRace knows it by.
std::string load_url(Tab& tab, const std::string& url, const Progress& progress);
void reload_page(Tab& tab, const Progress& progress);
// Back is -1.
void go_through_history(Tab& tab, int step, const Progress& progress);

// If the tab's page answers a posted form, opens a dialog that asks whether to send the form again, and returns true.
[[nodiscard]] bool ask_before_posting_again(Tab& tab, const Progress& progress);
// The browser goes back to a posted page only if it has kept a copy, and else shows its error page.
[[nodiscard]] bool lacks_posted_page(Tab& tab);

// Throws NavigationFailed if the tab shows the browser's error page.
void require_loaded(Tab& tab);

}  // namespace browser_agent
