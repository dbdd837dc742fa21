// The text of --help, made from the commands and the option table; and its parts, for the man page and completions.
#pragma once

#include <string>
#include <vector>

#include "cli/invocation/command.h"
#include "config/option_table.h"

namespace browser_agent {

[[nodiscard]] std::string program_help(const std::vector<CommandSpec>& commands);
[[nodiscard]] std::string command_help(const CommandSpec& command);

// "secrets VERB [NAME]"
[[nodiscard]] std::string synopsis_of(const CommandSpec& command);
[[nodiscard]] std::vector<OptionGroup> options_shown_by(const CommandSpec& command);
// The option as help shows it: a switch with [no-], and the default after its meaning.
[[nodiscard]] Argument described(const OptionSpec& option);
[[nodiscard]] Argument config_argument();

}  // namespace browser_agent
