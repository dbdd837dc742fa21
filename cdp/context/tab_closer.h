// Closes a context's tabs. A tab guard ends with the tab's session, and the browser then sends every request that has
// not been refused yet. So a guarded page is silenced before it goes.
#pragma once

#include <memory>

#include "cdp/context/parts.h"

namespace browser_agent {

// Gives the page the chance to ask whether to leave, and returns whether it does. If not, the tab may have closed.
[[nodiscard]] bool asks_to_stay(ContextParts& context, Page& tab, const Progress& progress);

void close_tab(ContextParts& context, const std::shared_ptr<Page>& tab, const Progress& progress);

// Closes all tabs but those that are kept, and lets go of those.
void close_context(ContextParts& context);

}  // namespace browser_agent
