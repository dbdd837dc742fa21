// The switches that route the browser's traffic: through the proxy, and nowhere for a WebSocket that the domain lists
// rule out, since interception does not see those.
#pragma once

#include <string>
#include <vector>

#include "base/os/environment.h"
#include "config/options.h"

namespace browser_agent {

// Throws BadInput if a variable or a switch of the user's would get around them.
[[nodiscard]] std::vector<std::string> network_switches(const Options& options, const Environment& environment);

}  // namespace browser_agent
