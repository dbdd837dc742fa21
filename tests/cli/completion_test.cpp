// Shell completion and the man page.
#include <doctest/doctest.h>

#include "cli/command_line.h"
#include "cli/completion/candidates.h"
#include "config/option_table.h"
#include "tests/support/built_program.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

// Without their meanings, and with spaces between.
std::string offered(const Words& words) {
    Words candidates;
    for (const std::string& line : split(completions_for(command_table(), words), "\n"))
        candidates.push_back(line.substr(0, line.find('\t')));
    return join(candidates, " ");
}

// Calls the function as bash does at a Tab, where `piece` is the end of the line after its last space, = or :.
std::string offered_by_bash(const std::string& line, const std::string& piece) {
    const std::string script = R"(
        set -u
        source <("$0" completions bash)
        compopt() { echo "$2"; }
        COMP_LINE="browser-agent $1" COMP_POINT=${#COMP_LINE}
        [[ $(complete -p browser-agent) =~ -F\ ([a-z_]+) ]] && "${BASH_REMATCH[1]}" "$0" "$2" ""
        echo "${COMPREPLY[*]}")";
    const ScratchDirectory home(Environment::of_this_process().temporary_directory());
    Environment environment;
    environment.variables = {{"PATH", Environment::of_this_process().get("PATH").value()}, {"HOME", home.path()}};
    const auto ran =
        run_command({{"bash", "-c", script, built_program(), line, piece}, environment}, "", 1 << 16, Progress(2min));
    CHECK(ran.errors.empty());
    return std::string(trim(ran.output));
}

}  // namespace

TEST_CASE("completion offers commands, and then their verbs") {
    CHECK(offered({"re"}) == "resume replay report");
    CHECK(offered({"--v"}) == "--version");
    CHECK(offered({}) == offered({""}));
    CHECK(offered({"secrets", ""}) == "set list rm");
    CHECK(offered({"tab", "--browser", "work", "--json", "cli"}) == "click");
    CHECK(offered({"tab", "li"}) == "list");
    CHECK(offered({"nonsense", ""}).empty());
    CHECK(completions_for(command_table(), {"ru"}) == "run\tDo one task, and print its result");
}

TEST_CASE("completion offers the flags that a command's help shows") {
    CHECK(offered({"run", "a task", "--max-s"}) == "--max-steps");
    CHECK(offered({"run", "--no-head"}) == "--no-headless");
    CHECK(offered({"batch", "--res"}) == "--results --resume --restrict-requests");
    CHECK(offered({"usage", ""}) == "--by --csv --config --help --output-dir --json --no-json");
}

TEST_CASE("completion offers a flag's values, or leaves files to the shell") {
    CHECK(offered({"usage", "--by", ""}) == "day model name");
    CHECK(offered({"usage", "--log-level", "d"}) == "debug");
    CHECK(offered({"run", "--log-level=d"}) == "--log-level=debug");
    CHECK(offered({"run", "--max-steps", ""}).empty());
    CHECK(offered({"run", "--config", "a"}) == ":files");
    CHECK(offered({"run", "--output-schema=a"}) == ":files");
    CHECK(offered({"replay", "--offline", ""}) == ":files");
}

TEST_CASE("the script for bash completes through the program") {
    CHECK(offered_by_bash("re", "re") == "resume replay report");
    CHECK(offered_by_bash("secrets ", "") == "set list rm");
    CHECK(offered_by_bash("run --log-level=d", "d") == "debug");
    CHECK(offered_by_bash("tab --cdp-url http://127.0.0.1:1 sna", "sna") == "snapshot");
    CHECK(offered_by_bash("run --max-steps ", "").empty());
    CHECK(offered_by_bash("replay ", "") == "default");
}

TEST_CASE_FIXTURE(Program, "completions prints the script of each shell, and refuses another") {
    for (const std::string shell : {"bash", "zsh", "fish"})
        CHECK(call({"completions", shell}).output == read_file(PROJECT_ROOT "/cli/completion/browser-agent." + shell));
    const Run refused = call({"completions", "csh"});
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "bash, zsh, fish");
}

TEST_CASE_FIXTURE(Program, "the man page has every command and option, whatever the configuration") {
    environment.variables["BROWSER_AGENT_MAX_STEPS"] = "none";
    std::string page = call({"--man-page"}).output;
    CHECK_HOLDS(page, R"(\-\-domains \(aq*.example.com\(aq)");
    CHECK_HOLDS(page, "invoice\" \\e\n");
    std::erase(page, '\\');
    for (const CommandSpec& command : command_table()) CHECK_HOLDS(page, "\n.SS " + command.name);
    for (const OptionGroup& group : option_table()) {
        for (const OptionSpec& option : group.options) CHECK_HOLDS(page, option.flag() + "fR");
    }
}

}  // namespace browser_agent::testing
