// Parses the command line against the commands and the option table.
#pragma once

#include <optional>
#include <vector>

#include "cli/invocation/command.h"
#include "config/load_options.h"

namespace browser_agent {

struct CommandLine {
    CommandSpec command;
    std::multimap<std::string, std::string> arguments;
    OptionSources sources;
};

[[nodiscard]] std::vector<CommandSpec> command_table();

// Nothing if it asked for help, the version or the like, which has then been printed. Throws BadInput.
[[nodiscard]] std::optional<CommandLine> parse_command_line(int count, const char* const* words);

}  // namespace browser_agent
