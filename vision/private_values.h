// What a tab's password, code and card fields hold, for keeping it out of what does not pass through the page script.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cdp/page.h"

namespace browser_agent {

// Not filtered. Throws if the page cannot answer.
[[nodiscard]] std::vector<std::string> private_values(const std::shared_ptr<Page>& tab, const Progress& progress);

}  // namespace browser_agent
