// Reaches the extension, through the socket of the native host that its browser has started.
#pragma once

#include <memory>
#include <vector>

#include "base/progress.h"
#include "cdp/extension/registration.h"
#include "cdp/transport/transport.h"

namespace browser_agent {

inline constexpr std::string_view install_remedy = "Run `browser-agent extension install`.";

// One for each profile of that browser in which the extension runs. Each throws why the extension ended it.
[[nodiscard]] std::vector<std::unique_ptr<Transport>> links_to(const HostRegistration& browser);

// Of the one browser that is connected, or the one of `user_data_dir`. A browser that has just started is waited for.
// Throws BrowserUnavailable, with the remedy.
[[nodiscard]] std::unique_ptr<Transport> reach_extension(const Environment& environment,
                                                         const std::string& user_data_dir, const Progress& progress);

}  // namespace browser_agent
