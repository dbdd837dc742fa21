// From the words of a `tab` command to a tool and its arguments.
#pragma once

#include <string>
#include <vector>

#include "agent/server/tools.h"
#include "cli/invocation/command.h"

namespace browser_agent::tab {

// A verb is a tool's name, with - or _, or one of a few shorter words. Throws BadInput.
[[nodiscard]] const ToolSpec& tool_for(const std::string& verb);

// The flags of all the tools' fields, such as --new-tab.
[[nodiscard]] std::vector<Argument> field_flags();

// From the fields that were given as flags, and then from the bare words, each of which goes to the next field that
// can take it. Throws BadInput.
[[nodiscard]] Json arguments_for(const ToolSpec& tool, std::vector<std::string> words,
                                 const std::map<std::string, std::string>& flags);

struct Verb {
    std::string name;
    std::string usage;  // "scroll [direction] [amount]"
    std::string description;
};

[[nodiscard]] std::vector<Verb> verbs();

}  // namespace browser_agent::tab
