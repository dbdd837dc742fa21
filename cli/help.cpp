#include "cli/help.h"

#include "base/text.h"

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

std::string entry(const Argument& argument) {
    return entry(std::string(trim(argument.name + " " + argument.placeholder)), argument.help);
}

}  // namespace

std::string program_help(const std::vector<CommandSpec>& commands) {
    std::string text =
        "browser-agent does tasks on the web, with Chromium and a vision model.\n\n"
        "Usage: browser-agent COMMAND [options]\n\n";
    for (const CommandSpec& command : commands) text += entry(command.name, command.summary, 15);
    return text +
           fmt::format(
               "\nExamples:\n  browser-agent demo\n{}\n\n`browser-agent COMMAND --help` lists a command's options; "
               "--version prints the version.",
               commands.front().examples);
}

std::string command_help(const CommandSpec& command) {
    std::string text;
    for (const Argument& argument : command.arguments) {
        if (!argument.help.empty()) text += entry(argument);
    }
    text += entry(config_argument());
    for (const OptionGroup& group : options_shown_by(command)) {
        text += fmt::format("\n{}:\n", group.title);
        for (const OptionSpec& option : group.options) text += entry(described(option));
    }
    return fmt::format("{}\n\nUsage: browser-agent {} [options]\n\n{}\nExamples:\n{}", command.summary,
                       synopsis_of(command), text, command.examples);
}

std::string synopsis_of(const CommandSpec& command) {
    std::string synopsis = command.name;
    for (const Argument& argument : command.arguments) {
        if (argument.required) {
            synopsis += fmt::format(" {}", trim(argument.name + " " + argument.placeholder));
        } else if (!argument.name.starts_with("--")) {
            synopsis += fmt::format(" [{}]", argument.name);
        }
    }
    return synopsis;
}

std::vector<OptionGroup> options_shown_by(const CommandSpec& command) {
    const auto is_shown = [&](const std::string& name) {
        return command.shown_options.empty() || std::ranges::count(command.shown_options, name) > 0;
    };
    std::vector<OptionGroup> groups = option_table();
    for (OptionGroup& group : groups) {
        if (!is_shown(group.title))
            std::erase_if(group.options, [&](const OptionSpec& option) { return !is_shown(option.name); });
    }
    std::erase_if(groups, [](const OptionGroup& group) { return group.options.empty(); });
    return groups;
}

Argument described(const OptionSpec& option) {
    const OptionValue& value = option.value;
    const std::string help =
        option.help + (value.default_text.empty() ? "" : fmt::format(" (default: {})", value.default_text));
    if (value.form == FlagForm::Switch) return {"--[no-]" + option.flag(), "", help};
    return {"--" + option.flag(), value.placeholder, help};
}

Argument config_argument() {
    return {"--config", "FILE",
            "Options as JSON, by their names in camelCase. Each is also a variable, such as BROWSER_AGENT_MAX_STEPS. "
            "A flag beats a variable, which beats the file."};
}

}  // namespace browser_agent
