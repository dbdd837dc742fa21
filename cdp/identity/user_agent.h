// What else a browser with a given user agent and language would say of itself.
#pragma once

#include <string>

#include "base/json_fwd.h"
#include "config/browser_settings.h"

namespace browser_agent {

// "de-DE" gives "de-DE,de,en-US,en", the list of a browser that was installed in that language.
[[nodiscard]] std::string accepted_languages(const std::string& locale);

// The parameters of Emulation.setUserAgentOverride.
[[nodiscard]] Json user_agent_override(const Identity& identity);

}  // namespace browser_agent
