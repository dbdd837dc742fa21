// What may come next on a command line. The scripts beside this file ask for it with `browser-agent --complete WORD…`.
#pragma once

#include <string>
#include <vector>

#include "cli/invocation/command.h"

namespace browser_agent {

// `words` follow the program's name, and the last is the one being typed, which may be empty. The answer has a line
// for each candidate, with a tab before its meaning; or it is ":files", which leaves the word to the shell.
[[nodiscard]] std::string completions_for(const std::vector<CommandSpec>& commands, std::vector<std::string> words);

}  // namespace browser_agent
