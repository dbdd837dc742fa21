// Has a browser that we start refuse by itself what it would ask a person. A page sees none of this until it asks.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cdp/browser.h"

namespace browser_agent {

// As a merge patch. For a person, it takes out what an earlier run has left in the profile.
[[nodiscard]] Json prompt_preferences(const Options& options, Prompts prompts);

[[nodiscard]] std::vector<std::string> prompt_switches(const Options& options);

// Keeps links from starting other applications, and from the dialog that asks about that.
void refuse_app_links(Environment& environment, const std::filesystem::path& scratch);

}  // namespace browser_agent
