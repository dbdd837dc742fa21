// What a run prints, saves and exits with.
#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {

using namespace turn;

TEST_CASE_FIXTURE(Program, "a finished run gives its result, pictures and events, and leaves nothing else") {
    site.page("/",
              "<form action=/booked><input name=guest aria-label=Guest><input name=day aria-label=Day value=Mon>"
              "<button>Book</button></form>");
    site.page("/booked", "Table 12 is yours");
    const Run ran = run({Json::array({type("Guest", "Bo"), type("Day", "Fri"), click("Book")}), done("Table 12")},
                        {"--events", "copy.jsonl"});
    const Json& result = ran.result;
    CHECK(ran.status == 0);
    CHECK(result.at("success") == true);
    CHECK(result.at("result") == "Table 12");
    CHECK(result.at("finalUrl") == site.url("/booked?guest=Bo&day=Fri"));
    CHECK_HOLDS(ran.last().text, "Table 12 is yours");
    CHECK(result.at("usage").at("inputTokens") == 2000);
    CHECK(result.at("usage").at("costUsd").is_null());
    CHECK(read_file(text_at(result, "finalScreenshot")).starts_with("\x89PNG"));
    for (const Json& step : result.at("steps")) CHECK(fs::exists(text_at(step, "screenshot")));

    const fs::path folder = text_at(result, "runDir");
    CHECK(parse_json(read_file(folder / "result.json")) == result);
    const std::string events = read_file(folder / "events.jsonl");
    CHECK(events == read_file(home() / "copy.jsonl"));
    Words types;
    for (const std::string& line : split(events, "\n")) types.push_back(text_at(Json::parse(line), "type"));
    CHECK(join(types, " ") ==
          "run_start action_start action "
          "observation model_call decision action_start action action_start action action_start action "
          "observation model_call decision action_start action run_end");
    CHECK(fs::is_empty(temporary_directory()));
    CHECK(eventually([&] { return !has_browser(); }));
}

TEST_CASE_FIXTURE(Program, "stdout is the answer alone, and an address in the task is opened first") {
    model.play({done("Open until six")});
    const Run ran = call({"run", "When is it open (" + site.url() + ")?"});
    CHECK(ran.output == "Open until six\n");
    CHECK_HOLDS(ran.views.at(0).text, "Front page");
    CHECK_HOLDS(ran.messages, "1000 tokens in (400 cached), 50 out");
}

TEST_CASE_FIXTURE(Program, "initial actions cost no model call") {
    site.page("/", "<button onclick='hit(1); remove()'>Agree</button>");
    options["initialActions"] = Json::array({act("click", {{"description", "\"Agree\""}})});
    CHECK(run().views.size() == 1);
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Program, "a list of actions stops at the limit, at a failure, at a navigation and before done") {
    site.page("/", "<button onclick=hit(1)>One</button><a href=/next>Next</a>");
    site.page("/next", "<button style='position: fixed; inset: 0' onclick=hit(2)>Erase</button>");
    const Json one = click("One");
    const Run ran = run({Json::array({one, one, one}), Json::array({act("click", {{"index", 99}}), one}),
                         Json::array({one, done()}), Json::array({click("Next"), act("click", {{"x", 20}, {"y", 9}})})},
                        {"--max-actions-per-step", "2"});
    CHECK(ran.codes() == "ok ok NOT_FOUND ok ok");
    CHECK(site.hits() == "[1,1,1]");
    REQUIRE(ran.views.size() == 5);
    for (std::size_t step = 1; step < 5; ++step) CHECK_HOLDS(ran.views[step].text, "did not run");
}

TEST_CASE_FIXTURE(Program, "an unusable reply is explained, and one that was cut off is not acted on") {
    site.page("/", "<button onclick=hit(1)>Pay</button>");
    const Turn cut_off = [](const View& view) {
        return says(to_text(act("click", {{"index", view.index_of("Pay")}})), "length");
    };
    const Run ran =
        run({says("Let me see."), act("fly"), cut_off, act("scroll", {{"amount", "far"}})}, {"--max-failures", "5"});
    CHECK(ran.status == 0);
    CHECK(site.hits() == "[]");
    CHECK_HOLDS(ran.views.at(1).text, "no JSON");
    CHECK_HOLDS(ran.views.at(2).text, "There is no action \"fly\"");
    CHECK_HOLDS(ran.views.at(3).text, "cut off");
    CHECK_HOLDS(ran.views.at(4).text, "\"amount\" is wrong");
}

TEST_CASE_FIXTURE(Program, "no escape sequence of a page's or a model's reaches the terminal") {
    use_terminal();
    site.page("/", R"(<button></button><script>$('button').textContent = document.title = 'A\x1b]0;x\x07\x9b2J';
                      $('button').onclick = () => alert(document.title)</script>)");
    const std::string sequence = "\x1b[2J\xc2\x9b";
    model.play({Json{{"next_goal", sequence}, {"action", act("click", {{"x", 15}, {"y", 15}})}}, done("B" + sequence)});
    const Run ran = call({"run", "Look", "--start-url", site.url(), "--log-level", "debug"});
    CHECK(ran.output == "B[2J\n");
    CHECK_HOLDS(ran.messages, "]0;x");
    for (const char* steering : {"\x1b", "\x07", "\xc2\x9b"}) CHECK_LACKS(ran.messages, steering);
}

}  // namespace browser_agent::testing
