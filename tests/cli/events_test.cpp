// What the events tell beyond the result.
#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

std::vector<Json> events_of(const Run& run, const std::string& type) {
    std::vector<Json> events;
    for (const std::string& line : split(read_file(text_at(run.result, "runDir") + "/events.jsonl"), "\n")) {
        if (const Json event = Json::parse(line); event.at("type") == type) events.push_back(event);
    }
    return events;
}

}  // namespace

TEST_CASE_FIXTURE(Program, "events tell where each action aims on its step's screenshot") {
    site.page("/",
              "<button style='position: absolute; left: 100px; top: 50px; width: 80px; height: 40px'>Near</button>"
              "<button style='position: absolute; top: 1000px'>Far</button>");
    const Json point{{"x", 300}, {"y", 200}};
    const Run ran = run({click("Near"), act("hover", {{"description", "the \"Near\" button"}}),
                         act("drag", {{"from", {{"index", "Near"}}}, {"to", point}}), click("Far")});
    REQUIRE(ran.codes() == "ok ok ok ok");
    const auto started = events_of(ran, "action_start");
    const Json near{{"x", 140}, {"y", 70}, {"box", {{"x", 100}, {"y", 50}, {"width", 80}, {"height", 40}}}};
    CHECK(started.at(1).at("target") == Json::array({near}));
    CHECK(started.at(2).at("target") == Json::array({near}));
    CHECK(started.at(3).at("target") == Json::array({near, point}));
    CHECK(started.at(4).at("target") == Json::array());
}

TEST_CASE_FIXTURE(Program, "events hold the budget and each prompt as it was sent, with the system prompt once") {
    const Run ran = run({click("Idle")}, {"--max-tokens", "9000"});
    CHECK(events_of(ran, "run_start").at(0).at("budget").at("maxTokens") == 9000);
    const auto calls = events_of(ran, "model_call");
    REQUIRE(calls.size() == 2);
    for (std::size_t call = 0; call < 2; ++call) {
        const Json& prompt = calls[call].at("prompt");
        CHECK(text_at(prompt, "current") == trim(ran.views.at(call).text));
        CHECK(prompt.at("picture") == ran.views.at(call).picture.has_value());
        CHECK(text_at(prompt, "system") == (call == 0 ? ran.views.at(0).system : ""));
    }
}

TEST_CASE_FIXTURE(Program, "what a failed model call was billed counts in the result and in usage") {
    const Response billed_fault{
        .body = R"({"error": {"message": "Key revoked"}, "usage": {"prompt_tokens": 700, "completion_tokens": 30}})",
        .status = 401};
    const Run ran = run({click("Idle"), billed_fault});
    CHECK(ran.status == 3);
    CHECK(ran.result.at("usage").at("inputTokens") == 1700);
    CHECK(ran.result.at("steps").at(1).at("usage").at("outputTokens") == 30);
    CHECK(events_of(ran, "model_call").at(1).at("finish") == "failed");
    CHECK(call({"usage", "--json"}).result.at("total").at("inputTokens") == 1700);
}

}  // namespace browser_agent::testing
