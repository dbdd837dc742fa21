// The scripts that follow a page's timers, animations and prompts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cdp/protocol/connection.h"
#include "cdp/world.h"

namespace browser_agent {

// cdp/page/quiet.js
[[nodiscard]] PageScript quiet_script();

// Hooks in the page's own world tell each timer's delay. Ids tell less, and leave nothing that a page could find.
enum class TimerWatch : std::uint8_t { Hooks, Ids };

struct PromptWatch {
    std::string token;        // Marks the reports of our scripts among a console's messages.
    bool is_persons = false;  // The browser is a person's.
    bool has_window = false;  // A person may be using it too.
};

// Has quiet_script follow every document of the session.
void install_settle_scripts(Connection& connection, std::string_view session, TimerWatch watch,
                            const PromptWatch& prompts);

}  // namespace browser_agent
