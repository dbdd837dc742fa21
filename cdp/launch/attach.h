// Finds and reaches the running browser that `cdpUrl` names. No message here shows more of it than its server.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/os/environment.h"
#include "base/progress.h"
#include "cdp/transport/transport.h"
#include "config/options.h"

namespace browser_agent {

// Throws BrowserUnavailable, with the remedy.
[[nodiscard]] std::unique_ptr<Transport> reach_browser(const Options& options, const Environment& environment,
                                                       const Progress& progress);

// Whether the browser is on another machine, as far as its address tells.
[[nodiscard]] bool is_remote(const Options& options);

// What the options ask for that a running browser cannot give, in sentences.
[[nodiscard]] std::vector<std::string> attachment_warnings(const Options& options);

}  // namespace browser_agent
