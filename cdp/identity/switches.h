// The part of an identity that is set when the browser starts, and so holds in every frame, worker and header.
#pragma once

#include <string>
#include <vector>

#include "base/os/environment.h"
#include "config/options.h"

namespace browser_agent {

// The window, the screen, and what the browser says of itself.
[[nodiscard]] std::vector<std::string> identity_switches(const Options& options);

// With the time zone and the graphics card's name, which have no switch.
[[nodiscard]] Environment with_identity(Environment environment, const Options& options);

}  // namespace browser_agent
