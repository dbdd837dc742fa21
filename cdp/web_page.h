// A person's tab can have a file, or a page of the browser's own, in its history. No guard sees all such loads.
#pragma once

#include "cdp/page.h"

namespace browser_agent {

// Throws NotPermitted for a main frame that shows one.
void require_web_page(const Frame& frame);

}  // namespace browser_agent
