#include "cli/command_line.h"

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/text.h"
#include "cli/completion/candidates.h"
#include "cli/help.h"
#include "cli/man_page.h"
#include "cli/terminal/terminal.h"
#include "config/option_table.h"

namespace browser_agent {
namespace {

void add_option(CLI::App& app, const OptionSpec& option, OptionSources& sources) {
    const std::string flag = "--" + option.flag();
    const auto store = [&sources, &option](const CLI::results_t& values) {
        sources.flags[option.name] = option.value.form == FlagForm::Repeated ? Json(values) : Json(values.back());
        return true;
    };
    if (option.value.form == FlagForm::Switch) {
        app.add_flag(fmt::format("{},--no-{}{{false}}", flag, option.flag()))->each([store](const std::string& value) {
            store({value});
        });
    } else {
        app.add_option(flag, store)->take_all();
    }
}

// The parser compares each flag that is added with all the others, which a quick command such as `tab snapshot` feels.
void add_command(CLI::App& app, const CommandSpec& command, const std::vector<std::string>& words, CommandLine& line) {
    const bool has_flags = std::ranges::any_of(words, [](const std::string& word) { return word.starts_with('-'); });
    for (const Argument& argument : command.arguments) {
        if (!has_flags && argument.name.starts_with("--")) continue;
        const bool is_switch = argument.name.starts_with("--") && argument.placeholder.empty();
        CLI::Option* option = is_switch ? app.add_flag(argument.name) : app.add_option(argument.name);
        (argument.repeats ? option->take_all() : option->take_last())
            ->each([&line, &argument](const std::string& value) {
                if (!argument.repeats) line.arguments.erase(argument.name);
                line.arguments.emplace(argument.name, value);
            });
    }
    if (!has_flags) return;
    app.add_option("--config")->take_last()->each([&line](const std::string& path) { line.sources.file = path; });
    for (const auto& group : option_table()) {
        for (const OptionSpec& option : group.options) add_option(app, option, line.sources);
    }
}

// In reverse, as the parser takes them. A switch that has named values takes one as the next word too.
std::vector<std::string> for_parser(std::vector<std::string> words) {
    for (const auto& group : option_table()) {
        for (const OptionSpec& option : group.options) {
            const auto flag = std::ranges::find(words, "--" + option.flag());
            if (option.value.form != FlagForm::Switch || words.end() - flag < 2) continue;
            if (std::ranges::count(split(option.value.placeholder, "|"), flag[1]) == 0) continue;
            *flag += "=" + flag[1];
            words.erase(flag + 1);
        }
    }
    std::ranges::reverse(words);
    return words;
}

void reject_leftovers(const CLI::App& app, const std::string& command) {
    for (const std::string& word : app.remaining()) {
        if (word == "--") continue;
        if (!word.starts_with('-'))
            throw Error(Code::BadInput, "{} does not take {}. Put text with spaces in quotes.", command,
                        in_quotes(word));
        std::vector<std::string> flags;
        for (const CLI::Option* option : app.get_options()) {
            for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
        }
        const std::string flag = word.substr(0, word.find('='));
        throw Error(Code::BadInput, "There is no option {}. Did you mean {}?", flag, nearest(flag, flags));
    }
}

void check_arguments(const CommandLine& line) {
    for (const Argument& argument : line.command.arguments) {
        const auto given = line.arguments.find(argument.name);
        if (given == line.arguments.end() || trim(given->second).empty()) {
            if (!argument.required) continue;
            throw Error(Code::BadInput, "{0} needs {1}. See `browser-agent {0} --help`.", line.command.name,
                        argument.name);
        }
        if (argument.choices.empty() || std::ranges::count(argument.choices, given->second) > 0) continue;
        throw Error(Code::BadInput, "{} must be one of {}.", argument.name, join(argument.choices, ", "));
    }
}

// What the program says of itself, which a broken configuration must not stop. Nothing for any other word.
std::optional<std::string> about_itself(const std::string& first, const std::vector<std::string>& rest,
                                        const std::vector<CommandSpec>& commands) {
    if (first == "--help" || first == "-h" || first == "help") return program_help(commands);
    if (first == "--version") return "browser-agent " BROWSER_AGENT_VERSION;
    if (first == "--man-page") return std::string(trim(man_page(commands, BROWSER_AGENT_VERSION)));
    if (first == "--complete") return completions_for(commands, rest);
    return std::nullopt;
}

}  // namespace

std::vector<CommandSpec> command_table() {
    return {run_command_spec(),        resume_command_spec(),  replay_command_spec(),    batch_command_spec(),
            worker_command_spec(),     observe_command_spec(), login_command_spec(),     mcp_command_spec(),
            tab_command_spec(),        skill_command_spec(),   demo_command_spec(),      report_command_spec(),
            usage_command_spec(),      secrets_command_spec(), extension_command_spec(), doctor_command_spec(),
            completions_command_spec()};
}

std::optional<CommandLine> parse_command_line(int count, const char* const* words) {
    const std::vector<CommandSpec> commands = command_table();
    const std::string first = count > 1 ? words[1] : "";
    const std::vector<std::string> rest(words + std::min(count, 2), words + count);
    if (const auto text = about_itself(first, rest, commands)) {
        if (!text->empty()) print_result(*text);
        return std::nullopt;
    }
    const auto command = std::ranges::find(commands, first, &CommandSpec::name);
    if (command == commands.end()) {
        const std::string unknown =
            first.empty() ? "A command is needed." : fmt::format("There is no command {}.", in_quotes(first));
        throw Error(Code::BadInput, "{}\n\n{}", unknown, program_help(commands));
    }

    CommandLine line{*command};
    CLI::App app;
    app.allow_extras();
    add_command(app, *command, rest, line);
    try {
        app.parse(for_parser(rest));
    } catch (const CLI::CallForHelp&) {
        print_result(command_help(*command));
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw Error(Code::BadInput, "{}. See `browser-agent {} --help`.", error.what(), first);
    }
    reject_leftovers(app, first);
    check_arguments(line);
    return line;
}

}  // namespace browser_agent
