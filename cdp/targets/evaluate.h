// Runs a caller's JavaScript in the page's own world.
#pragma once

#include <string>

#include "cdp/targets/page_target.h"

namespace browser_agent {

// As Page::evaluate describes.
[[nodiscard]] std::string evaluate_as_text(PageTarget& target, const std::string& code, const Progress& progress);

}  // namespace browser_agent
