// Extraction, the result's schema, tools, and the person at the terminal.
#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

Json tool(const std::string& name, const std::string& shell_code, const Json& more = Json::object()) {
    Json option{{"name", name}, {"description", "Serves as " + name}, {"command", Words{"sh", "-c", shell_code}}};
    option.update(more);
    return option;
}

Json use(const std::string& name, const Json& arguments = Json::object()) {
    return act("tool", {{"name", name}, {"args", arguments}});
}

}  // namespace

TEST_CASE_FIXTURE(Program, "extract has a long page read in parts by its own model, and counts those calls") {
    std::string page;
    for (int line = 0; line < 2500; ++line)
        page += "<p>Line " + std::to_string(line) + " is here only to take up room.";
    site.page("/", page + "<p>Gate B7 <a href=/map>Map</a>");
    const Turn reader = [](const View& view) { return says(view.shows("Gate B7") ? "It is B7." : "NOTHING"); };
    const Run ran = run({act("extract", {{"query", "Which gate?"}, {"extractLinks", true}}), reader, reader},
                        {"--page-extraction-llm", "openai/reader"});
    REQUIRE(ran.views.size() == 4);
    CHECK(ran.views[2].model == "reader");
    CHECK(ran.views[2].shows(site.url("/map")));
    CHECK_HOLDS(ran.last().text, "It is B7.");
    CHECK(ran.result.at("extractedContent") == Json::array({"It is B7."}));
    CHECK(ran.result.at("usage").at("calls") == 4);
}

TEST_CASE_FIXTURE(Program, "a result that breaks the schema is sent back with the violation") {
    options["outputSchema"] =
        Json::parse(R"({"type": "object", "required": ["seats"], "properties": {"seats": {"type": "integer"}}})");
    const Run ran = run({done({{"seats", "two"}}), done(R"({"seats": 2})")});
    CHECK(ran.codes() == "INVALID_ACTION");
    CHECK_HOLDS(ran.last().text, "does not satisfy the schema");
    CHECK(ran.result.at("result") == Json{{"seats", 2}});
}

TEST_CASE_FIXTURE(Program, "a tool gets checked arguments on stdin, and its faults have their codes") {
    options["tools"] = {tool("echo", "cat", {{"parameters", {{"type", "object"}, {"required", Words{"word"}}}}}),
                        tool("broken", "echo No such customer >&2; exit 4"),
                        tool("slow", "sleep 100", {{"timeout", 1}}), tool("wordy", "yes | head -c 100000")};
    const Run ran = run({use("echo", {{"word", "$(touch marker)"}}), use("echo"), use("broken"), use("wordy"),
                         use("slow"), use("absent")});
    CHECK(ran.codes() == "ok INVALID_ACTION TOOL_FAILED ok TIMEOUT NOT_FOUND");
    CHECK_HOLDS(ran.views.at(0).system, "Serves as echo");
    CHECK_HOLDS(ran.views.at(1).text, R"({"word":"$(touch marker))");
    CHECK_FALSE(fs::exists(home() / "marker"));
    CHECK_HOLDS(ran.views.at(3).text, "No such customer");
    CHECK(ran.views.at(4).shows("was dropped"));
}

TEST_CASE_FIXTURE(Program, "ask_user is offered only on a terminal, and the answer is remembered") {
    const Json question = act("ask_user", {{"question", "Which size?"}});
    const Run unattended = run({question});
    CHECK(unattended.codes() == "NOT_PERMITTED");
    CHECK_LACKS(unattended.last().system, "ask_user");

    use_terminal();
    start_run({question, click("Idle"), act("screenshot")}, {"--history-window", "1"});
    answer("Which size?", "Medium, please");
    CHECK_HOLDS(finish().last().whole, "Medium, please");
}

TEST_CASE_FIXTURE(Program, "confirm runs a step after a yes alone, and passes a correction on") {
    site.page("/",
              "<button onclick=hit(1)>Erase</button><button onclick=hit(2)>Sell</button>"
              "<button onclick=hit(3)>Keep</button>");
    use_terminal();
    start_run({click("Erase"), click("Sell"), act("screenshot"), click("Keep")}, {"--confirm"});
    for (const char* line : {"no", "Keep it instead", "yes"}) answer("Go ahead?", line);
    const Run ran = finish();
    CHECK(ran.codes() == "APPROVAL_DENIED APPROVAL_DENIED ok ok");
    CHECK(site.hits() == "[3]");
    CHECK_HOLDS(ran.messages, "click button \"Erase\"");
    CHECK_HOLDS(ran.views.at(2).text, "Keep it instead");
}

}  // namespace browser_agent::testing
