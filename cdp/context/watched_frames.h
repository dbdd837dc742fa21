// The documents of a tab in which cdp/page/quiet.js is asked, and whether input reaches them.
#pragma once

#include <memory>
#include <vector>

#include "cdp/world.h"

namespace browser_agent {

// The main frame, and the first of those that we have looked into. One that is frozen or on its way out is left out.
[[nodiscard]] std::vector<World> watched_frames(const std::shared_ptr<Page>& tab, const Progress& progress);

// Nudges the pointer to find out. Behind a dialog of its own, the browser drops input without a word.
[[nodiscard]] bool takes_input(const std::shared_ptr<Page>& tab, const Progress& progress);

}  // namespace browser_agent
