// The text of --help, made from the commands and the option table.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace browser_agent {

[[nodiscard]] std::string program_help(const std::vector<CommandSpec>& commands);
[[nodiscard]] std::string command_help(const CommandSpec& command);

}  // namespace browser_agent
