#include "cli/man_page.h"

#include <fmt/format.h>

#include "cli/help.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view man_page_roff;
}  // namespace embedded

namespace {

// Quotes and dashes stay ASCII, so that they can be copied. Text between backticks becomes bold.
std::string roff(std::string_view text) {
    std::string escaped;
    bool is_bold = false;
    for (const char c : text) {
        switch (c) {
            case '\\': escaped += "\\e"; break;
            case '-': escaped += "\\-"; break;
            case '\'': escaped += "\\(aq"; break;
            case '`':
                is_bold = !is_bold;
                escaped += is_bold ? "\\fB" : "\\fR";
                break;
            // At the start of a line it would begin a request.
            case '.': escaped += escaped.empty() || escaped.back() == '\n' ? "\\&." : "."; break;
            default: escaped += c;
        }
    }
    return escaped;
}

std::string roff_entry(const Argument& argument) {
    const std::string value =
        argument.placeholder.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(argument.placeholder));
    return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(argument.name), value, roff(argument.help));
}

std::string section_of(const CommandSpec& command) {
    std::string text = fmt::format(".SS {}\n{}\n", roff(synopsis_of(command)), roff(command.summary));
    for (const Argument& argument : command.arguments) {
        if (!argument.help.empty()) text += roff_entry(argument);
    }
    return text + fmt::format(".PP\n.EX\n{}\n.EE\n", roff(command.examples));
}

}  // namespace

std::string man_page(const std::vector<CommandSpec>& commands, std::string_view version) {
    std::string command_sections;
    for (const CommandSpec& command : commands) command_sections += section_of(command);
    std::string options = roff_entry(config_argument());
    for (const OptionGroup& group : option_table()) {
        options += fmt::format(".SS {}\n", roff(group.title));
        for (const OptionSpec& option : group.options) options += roff_entry(described(option));
    }
    return fmt::format(fmt::runtime(embedded::man_page_roff), fmt::arg("version", version),
                       fmt::arg("commands", command_sections), fmt::arg("options", options));
}

}  // namespace browser_agent
