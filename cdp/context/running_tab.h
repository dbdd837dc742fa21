// Takes over a tab that was running before it became ours.
#pragma once

#include <memory>
#include <string>

#include "cdp/context/parts.h"

namespace browser_agent {

// It becomes the current tab, and is kept open. Throws Timeout if its page does not answer.
std::shared_ptr<Page> adopt_running_tab(ContextParts& context, const std::string& target_id, const Progress& progress);

}  // namespace browser_agent
