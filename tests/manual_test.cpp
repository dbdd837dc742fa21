// The manual's lists agree with the program's tables. UPDATE_DOCS=1 rewrites those that are made from them.
#include <doctest/doctest.h>

#include <csignal>
#include <map>
#include <ranges>
#include <set>

#include "agent/actions/fields.h"
#include "agent/actions/table.h"
#include "agent/server/tools.h"
#include "base/os/files.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "cli/help.h"
#include "cli/tab/verbs.h"
#include "config/option_table.h"

namespace browser_agent::testing {
namespace {

std::string row(const std::vector<std::string>& cells) {
    std::string line = "|";
    for (const std::string& cell : cells) {
        line += ' ';
        for (const char c : cell) line += c == '|' ? std::string("\\|") : std::string(1, c);
        line += " |";
    }
    return line + '\n';
}

std::string code(std::string_view text) {
    return text.empty() ? "" : fmt::format("`{}`", text);
}

void check_generated(const std::string& page, const std::string& expected) {
    const fs::path path = fs::path(PROJECT_ROOT) / "docs" / page;
    const std::string opening = "<!-- generated -->\n";
    std::string text = read_text_file(path);
    const auto start = text.find(opening) + opening.size();
    const auto length = text.find("<!-- end of generated -->") - start;
    if (Environment::of_this_process().get("UPDATE_DOCS")) {
        write_atomically(path, text.replace(start, length, expected));
    } else {
        CHECK(text.substr(start, length) == expected);
    }
}

// The rows of the table under that header: for each name in the first cell, the whole row.
std::map<std::string, std::string> rows_of(const std::string& page, const std::string& header) {
    const std::string text = read_text_file(fs::path(PROJECT_ROOT) / "docs" / page);
    const auto start = text.find(header);
    REQUIRE(start != std::string::npos);
    const auto lines = split(text.substr(start, text.find("\n\n", start) - start), "\n");
    std::map<std::string, std::string> rows;
    for (const std::string& line : lines | std::views::drop(2)) {
        std::string cell = split(replace_all(line, "\\|", ""), "|").front();
        for (auto fields = cell.find('{'); fields != std::string::npos; fields = cell.find('{'))
            cell.erase(fields, cell.find('}') + 1 - fields);
        for (const std::string& name : split(cell, "`, ")) rows[name] = line;
    }
    return rows;
}

void check_names(const std::map<std::string, std::string>& rows, const std::set<std::string>& expected) {
    const auto names = std::views::keys(rows);
    CHECK(join({names.begin(), names.end()}, " ") == join({expected.begin(), expected.end()}, " "));
}

// Up to the first that uses the command, since one before it may make its input.
std::string first_example(const CommandSpec& command) {
    std::string text;
    for (const std::string& line : split(command.examples, "\n")) {
        text += fmt::format("{}{}\n", text.ends_with("\\\n") ? "    " : "", trim(line));
        if (contains(text, "browser-agent " + command.name) && !line.ends_with('\\')) break;
    }
    return text;
}

std::vector<Code> all_codes() {
    std::vector<Code> codes;
    for (int number = 0; code_name(static_cast<Code>(number)) != "UNKNOWN"; ++number)
        codes.push_back(static_cast<Code>(number));
    return codes;
}

}  // namespace

TEST_CASE("the manual lists every option") {
    std::string text;
    for (const OptionGroup& group : option_table()) {
        text += fmt::format("\n## {}\n\n", group.title) + row({"option", "flag", "default", "meaning"}) +
                row({"---", "---", "---", "---"});
        for (const OptionSpec& option : group.options) {
            const std::string flag(trim(fmt::format("--{} {}", option.flag(), option.value.placeholder)));
            text += row({code(option.name), code(flag), code(option.value.default_text), option.help});
        }
    }
    check_generated("options.md", text + '\n');
}

TEST_CASE("the manual lists every action, with its fields") {
    const auto rows = rows_of("actions.md", "| action and fields |");
    std::set<std::string> expected;
    for (const ActionSpec* action : listed_actions()) {
        const std::string name(action->name);
        expected.insert(name);
        const std::string signature = replace_all(code(signature_of(*action)), "|", "\\|");
        CHECK_MESSAGE((rows.contains(name) && contains(rows.at(name), signature)), signature);
    }
    check_names(rows, expected);
}

TEST_CASE("the manual lists every command") {
    std::string text;
    std::set<std::string> described;
    for (const CommandSpec& command : command_table()) {
        text += fmt::format("\n## {}\n\n{}\n", code(synopsis_of(command)), command.summary);
        std::string items;
        std::vector<std::string> shared;
        for (const Argument& argument : command.arguments) {
            if (argument.help.empty()) continue;
            const std::string item =
                fmt::format("- {}: {}\n", code(trim(argument.name + " " + argument.placeholder)), argument.help);
            if (described.insert(item).second) {
                items += item;
            } else {
                shared.push_back(code(argument.name));
            }
        }
        if (!shared.empty()) items += fmt::format("- {}: As above.\n", join(shared, ", "));
        if (!items.empty()) text += '\n' + items;
        text += fmt::format("\n```sh\n{}```\n", first_example(command));
    }
    check_generated("commands.md", text + '\n');
}

TEST_CASE("the manual lists every verb of tab") {
    std::string text = "\n```text\n";
    for (const tab::Verb& verb : tab::verbs()) text += verb.usage + '\n';
    check_generated("tab.md", text + "```\n\n");
}

TEST_CASE("the manual lists every MCP tool that is no action, with its fields") {
    const auto rows = rows_of("mcp.md", "| tool | job |");
    std::set<std::string> expected;
    for (const ToolSpec& tool : tool_table()) {
        const std::string name(tool.form.name);
        if (!rows.contains(name) && spec_named(name).is_listed()) continue;
        expected.insert(name);
        std::vector<std::string> fields;
        for (const Field& field : tool.form.fields) {
            if (field.name != connection_field)
                fields.push_back(fmt::format("{}{}", field.name, field.required ? "" : "?"));
        }
        const std::string signature = code(fields.empty() ? name : fmt::format("{} {{{}}}", name, join(fields, ", ")));
        CHECK_MESSAGE((rows.contains(name) && contains(rows.at(name), signature)), signature);
    }
    check_names(rows, expected);
}

TEST_CASE("the manual lists every error code") {
    std::set<std::string> expected;
    for (const Code each : all_codes()) expected.emplace(code_name(each));
    check_names(rows_of("actions.md", "| code | means |"), expected);
}

TEST_CASE("the manual lists every exit status, with the codes that lead to it") {
    const auto rows = rows_of("output.md", "| exit status | means |");
    const std::string man_page = read_text_file(PROJECT_ROOT "/cli/man_page.roff");
    std::set<std::string> expected{"0", std::to_string(128 + SIGINT), std::to_string(128 + SIGTERM)};
    for (const Code each : all_codes()) {
        const ExitStatus status = exit_status_for(each);
        const std::string number = std::to_string(static_cast<int>(status));
        expected.insert(number);
        CHECK(contains(man_page, ".B " + number + "\n"));
        if (status != ExitStatus::NotDone) CHECK_MESSAGE(contains(rows.at(number), code_name(each)), code_name(each));
    }
    check_names(rows, expected);
}

}  // namespace browser_agent::testing
