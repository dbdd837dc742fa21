#include "cli/help.h"

#include "base/text.h"
#include "config/option_table.h"

namespace browser_agent {
namespace {

constexpr std::size_t line_width = 100;

std::string entry(const std::string& term, const std::string& meaning, std::size_t indent = 32) {
    std::string text = "  " + term;
    std::size_t column = text.size();
    const auto break_line = [&] {
        text += '\n';
        column = 0;
    };
    if (column >= indent) break_line();
    for (const std::string& word : split(meaning, " ")) {
        if (column + word.size() >= line_width) break_line();
        const std::size_t gap = column < indent ? indent - column : 1;
        text += std::string(gap, ' ') + word;
        column += gap + word.size();
    }
    return text + '\n';
}

std::string option_entry(const OptionSpec& option) {
    const OptionValue& value = option.value;
    const std::string term = value.form == FlagForm::Switch ? "--[no-]" + option.flag()
                                                            : fmt::format("--{} {}", option.flag(), value.placeholder);
    return entry(term,
                 option.help + (value.default_text.empty() ? "" : fmt::format(" (default: {})", value.default_text)));
}

}  // namespace

std::string program_help(const std::vector<CommandSpec>& commands) {
    std::string text =
        "browser-agent does tasks on the web, with Chromium and a vision model.\n\n"
        "Usage: browser-agent COMMAND [options]\n\n";
    for (const CommandSpec& command : commands) text += entry(command.name, command.summary, 12);
    return text +
           fmt::format(
               "\nExamples:\n  browser-agent demo\n{}\n\n`browser-agent COMMAND --help` lists a command's options; "
               "--version prints the version.",
               commands.front().examples);
}

std::string command_help(const CommandSpec& command) {
    std::string usage = "browser-agent " + command.name;
    std::string text;
    for (const Argument& argument : command.arguments) {
        if (!argument.name.starts_with("--"))
            usage += argument.required ? " " + argument.name : " [" + argument.name + "]";
        if (!argument.help.empty()) text += entry(argument.name + " " + argument.placeholder, argument.help);
    }
    text += entry("--config FILE",
                  "Options as JSON, by their names in camelCase. Each is also a variable, such as "
                  "BROWSER_AGENT_MAX_STEPS. A flag beats a variable, which beats the file.");
    const auto is_shown = [&](const std::string& name) { return std::ranges::count(command.shown_options, name) > 0; };
    for (const OptionGroup& group : option_table()) {
        std::string entries;
        for (const OptionSpec& option : group.options) {
            if (command.shown_options.empty() || is_shown(group.title) || is_shown(option.name))
                entries += option_entry(option);
        }
        if (!entries.empty()) text += fmt::format("\n{}:\n{}", group.title, entries);
    }
    return fmt::format("{}\n\nUsage: {} [options]\n\n{}\nExamples:\n{}", command.summary, usage, text,
                       command.examples);
}

}  // namespace browser_agent
