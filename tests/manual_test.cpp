// The manual's lists are made from the tables. UPDATE_DOCS=1 rewrites them.
#include <doctest/doctest.h>

#include "agent/actions/fields.h"
#include "agent/actions/table.h"
#include "base/files.h"
#include "base/text.h"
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

TEST_CASE("the manual lists every action") {
    std::string text = '\n' + row({"action and fields", "notes"}) + row({"---", "---"});
    for (const ActionSpec& action : action_table())
        text += row({code(signature_of(action)), std::string(action.description)});
    check_generated("actions.md", text + '\n');
}

}  // namespace browser_agent::testing
