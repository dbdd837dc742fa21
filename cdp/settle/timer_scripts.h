// The scripts that follow a page's timers and animations.
#pragma once

#include <cstdint>
#include <string_view>

#include "cdp/protocol/connection.h"
#include "cdp/world.h"

namespace browser_agent {

// cdp/page/quiet.js
[[nodiscard]] PageScript quiet_script();

// Hooks in the page's own world tell each timer's delay. Ids tell less, and leave nothing that a page could find.
enum class TimerWatch : std::uint8_t { Hooks, Ids };

// Has quiet_script follow the timers of every document of the session.
void install_settle_scripts(Connection& connection, std::string_view session, TimerWatch watch);

}  // namespace browser_agent
