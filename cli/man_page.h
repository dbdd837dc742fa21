// browser-agent(1), made from the commands, the option table and man_page.roff.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/invocation/command.h"

namespace browser_agent {

[[nodiscard]] std::string man_page(const std::vector<CommandSpec>& commands, std::string_view version);

}  // namespace browser_agent
