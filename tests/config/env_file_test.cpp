#include "config/env_file.h"

#include "tests/base/failure.h"
#include "tests/config/dice.h"
#include "tests/config/user_setup.h"

namespace browser_agent {
namespace {

std::string value_of_a(std::string_view text) {
    return parse_env_file(text, ".env").variables.at("A");
}

TEST_CASE("env file: values are read as people write them") {
    CHECK(value_of_a("# note\n\n export\tA = b c  # note") == "b c");
    CHECK(value_of_a("A=pass#word$HOME=\\n'") == "pass#word$HOME=\\n'");
    CHECK(value_of_a("A=#first") == "#first");
    CHECK(value_of_a("A= # note").empty());
    CHECK(value_of_a("A=' \\n # \" ' # note") == " \\n # \" ");
    CHECK(value_of_a(R"(A="\"\n\\\d")") == "\"\n\\\\d");
    CHECK(value_of_a("A=\"one\r\ntwo\"\r\nB=1\r\n") == "one\ntwo");
    CHECK(value_of_a("A=1\nexported=2\nA=3") == "3");
}

TEST_CASE("env file: an error gives the line and not its text") {
    const auto failure_for = [](const char* text) { return failure_of([&] { return parse_env_file(text, ".env"); }); };
    CHECK(failure_for("A='1\n2'\r\nhunter2") == "BAD_INPUT: .env:3: the line does not look like NAME=value.");
    CHECK(failure_for("\nA=\"hunter2\nB=1") == "BAD_INPUT: .env:2: a quote is never closed.");
    CHECK(failure_for("A='hunter'2") == "BAD_INPUT: .env:1: there is more text after the closing quote.");
}

TEST_CASE_FIXTURE(UserSetup, "env file: it adds to the environment and does not override it") {
    environment.variables["SET"] = "outside";
    const Options options{.env_file = write(".env", "\xEF\xBB\xBFNEW=inside\r\nSET=inside\r\n")};
    const Environment both = with_env_file(environment, options);
    CHECK(both.get("NEW") == "inside");
    CHECK(both.get("SET") == "outside");
}

TEST_CASE("env file: any value survives being written in any style") {
    Dice dice(2);
    for (int round = 0; round < 500; ++round) {
        Environment written;
        std::string file;
        for (const char* name : {"A", "export", "b_2"}) {
            const std::string value = dice.text("an é#=$'\"\\\n\t", 0, 8);
            std::string spelled = to_text(value);
            if (!contains(value, "'") && dice.toss()) spelled = "'" + value + "'";
            if (value.find_first_of(" \t\n'\"#") == std::string::npos && dice.toss()) spelled = value;
            file += dice.one_of({"", "export ", "  ", "# A=\"\n"}) + name;
            file += dice.one_of({"=", " = "}) + spelled;
            file += dice.one_of({"\n", "\r\n", " # it's\n", "\t\n\n"});
            written.variables[name] = value;
        }
        INFO(file);
        REQUIRE(parse_env_file(file, ".env").variables == written.variables);
    }
}

}  // namespace
}  // namespace browser_agent
