// Scripts that are built into the program and run in an isolated world, out of the page's sight and reach.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cdp/connection.h"

namespace browser_agent {

inline constexpr std::string_view isolated_world_name = "browser-agent";

struct PageScript {
    std::string_view name;
    std::string_view source;  // An expression that gives an object of functions.

    // Gives the script's object, running the source only the first time in a document.
    [[nodiscard]] std::string expression() const;
};

// cdp/page/quiet.js
[[nodiscard]] PageScript quiet_script();

// Hooks in the page's own world tell each timer's delay. Ids tell less, and leave nothing that a page could find.
enum class TimerWatch : std::uint8_t { Hooks, Ids };

// Has quiet_script follow the timers of every document of the session.
void install_settle_scripts(Connection& connection, std::string_view session, TimerWatch watch);

}  // namespace browser_agent
