// What the manual tells its reader to type or to follow exists.
#include <doctest/doctest.h>

#include <cctype>
#include <regex>
#include <set>

#include "base/os/files.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "cli/tab/verbs.h"
#include "config/option_table.h"

namespace browser_agent::testing {
namespace {

using Texts = std::vector<std::string>;

std::vector<fs::path> pages() {
    std::vector<fs::path> paths{PROJECT_ROOT "/README.md", PROJECT_ROOT "/CONTRIBUTING.md"};
    for (const fs::path& path : fs::directory_iterator(PROJECT_ROOT "/docs")) {
        if (path.extension() == ".md") paths.push_back(path);
    }
    return paths;
}

// The first group of each match.
Texts all_of(const std::string& pattern, const std::string& text) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

// The words of each line that starts with the program, up to a comment or a shell's operator.
std::vector<Texts> commands_in(const std::string& text) {
    const std::string joined = std::regex_replace('\n' + text, std::regex(R"(\\\n)"), "");
    std::vector<Texts> commands;
    for (const std::string& line : all_of(R"(\n *(?:build/)?(browser-agent [^\n]*))", joined)) {
        Texts& words = commands.emplace_back();
        for (const std::string& word : all_of(R"(("[^"]*"|'[^']*'|;|[^\s;]+))", line)) {
            if (word.find_first_of("#|>&;") == 0) break;
            words.push_back(word);
        }
    }
    return commands;
}

void check_parses(const Texts& words) {
    INFO(join(words, " "));
    std::vector<const char*> pointers;
    for (const std::string& word : words) pointers.push_back(word.c_str());
    CHECK_NOTHROW(std::ignore = parse_command_line(static_cast<int>(pointers.size()), pointers.data()));
    if (words[1] == "tab") CHECK(std::ranges::count(tab::verbs(), words.at(2), &tab::Verb::name) == 1);
}

// Ours, and the switches that cdp/ gives the browser.
std::set<std::string> known_flags() {
    std::set<std::string> flags{"--config", "--help", "--version"};
    for (const CommandSpec& command : command_table()) {
        for (const Argument& argument : command.arguments) flags.insert(argument.name);
    }
    for (const OptionGroup& group : option_table()) {
        for (const OptionSpec& option : group.options) {
            flags.insert("--" + option.flag());
            if (option.value.form == FlagForm::Switch) flags.insert("--no-" + option.flag());
        }
    }
    for (const fs::path& path : fs::recursive_directory_iterator(PROJECT_ROOT "/cdp")) {
        if (path.extension() != ".cpp") continue;
        for (const std::string& flag : all_of("(--[a-z-]+)", read_file(path))) flags.insert(flag);
    }
    return flags;
}

std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    for (std::string heading : all_of(R"((?:^|\n)#+ ([^\n]+))", ascii_lower(read_file(page)))) {
        std::ranges::replace(heading, ' ', '-');
        std::erase_if(heading, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
        anchors.insert(heading);
    }
    return anchors;
}

}  // namespace

TEST_CASE("each command line in the manual and in --help is one that the program takes") {
    std::string text;
    for (const fs::path& page : pages()) {
        const std::string content = read_file(page);
        for (auto start = content.find("```sh\n"); start != std::string::npos;
             start = content.find("```sh\n", start + 1))
            text += content.substr(start, content.find("```", start + 1) - start);
    }
    REQUIRE_FALSE(commands_in(text).empty());
    for (const CommandSpec& command : command_table()) text += command.examples + '\n';
    for (const Texts& words : commands_in(text)) check_parses(words);
}

TEST_CASE("each flag that the manual names exists") {
    const auto known = known_flags();
    for (const fs::path& page : pages()) {
        // These two are about other programs as well.
        if (page.filename() == "performance.md" || page.filename() == "CONTRIBUTING.md") continue;
        for (const std::string& flag : all_of("`(--[a-z-]*[a-z])[` =]", read_file(page)))
            CHECK_MESSAGE(known.contains(flag), page.filename().string(), " names ", flag);
    }
}

TEST_CASE("each link in the manual leads to a file and a heading") {
    for (const fs::path& page : pages()) {
        for (const std::string& link : all_of(R"(\]\(([^):]+)\))", read_file(page))) {
            INFO(page.filename().string(), " links to ", link);
            const auto hash = link.find('#');
            const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
            REQUIRE(fs::exists(target));
            if (hash != std::string::npos) CHECK(anchors_of(target).contains(link.substr(hash + 1)));
        }
    }
}

TEST_CASE("the README links to every page of the manual") {
    const std::string readme = read_file(PROJECT_ROOT "/README.md");
    for (const fs::path& page : pages()) {
        const std::string link = page.lexically_relative(PROJECT_ROOT);
        if (link != "README.md") CHECK_MESSAGE(contains(readme, "(" + link + ")"), link);
    }
}

}  // namespace browser_agent::testing
