// Runs a caller's JavaScript in the page's own world.
#pragma once

#include <string>

#include "cdp/tab.h"

namespace browser_agent {

// The last expression, or what the code returns, as filtered text. Promises are waited for. Throws ScriptError.
[[nodiscard]] std::string evaluate_in_page(Tab& tab, const std::string& code, const Progress& progress);

}  // namespace browser_agent
