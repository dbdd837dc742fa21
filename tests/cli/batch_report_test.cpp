// The reports of batches, as a browser shows them.
#include <doctest/doctest.h>

#include "tests/agent/batch/errands.h"
#include "tests/cli/report_reader.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Reader, "a batch's report has its outcomes, causes, and each row's picture and run") {
    Errands errands;
    errands.model.play({turn::done("Got it"), turn::act("fail", {{"reason", "Sold out"}})});
    CHECK(errands.call(errands.batch({"a", "b"}, {"--concurrency", "1"})).status == 1);
    const Run reported = errands.call({"report", "out.jsonl"});
    REQUIRE_MESSAGE(reported.status == 0, reported.messages);
    open(errands.home(), "out.html");

    CHECK(text_of("h1") == "1 of 2 rows done");
    CHECK_HOLDS(text_of(".figures"), "2,100");
    CHECK_HOLDS(text_of(".cause"), "Sold out");
    CHECK(evaluate("const image = document.querySelector('.row img'); image.loading = 'eager';"
                   "image.decode().then(() => image.naturalWidth > 0)") == "true");
    const std::string link = evaluate("document.querySelector('.row a').getAttribute('href')");
    CHECK(is_same_file(errands.home() / link, text_at(errands.results().at("a"), "runDir")));
    for (const auto& [width, scheme] : {std::pair(1280, "light"), std::pair(320, "dark")}) {
        emulate(width, scheme);
        CHECK(accessibility_faults() == "Faults:");
        CHECK(evaluate("document.documentElement.scrollWidth <= innerWidth") == "true");
    }
    focus(".cause button");
    press("Enter");
    CHECK(text_of(".rows h3") == "b");
}

TEST_CASE_FIXTURE(Reader, "a report of 10,000 rows draws a page of them, finds any, and keeps their text as text") {
    const std::string markup = "</script><img src=x onerror=hit(1)><!--";
    std::string lines;
    for (int id = 10'000; id > 0; --id) {
        Json line{{"id", std::to_string(id)}, {"success", id % 10 != 0}, {"doneBy", "replay"}, {"stopReason", "fail"}};
        for (const char* name : {"task", "result", "model", "finalUrl"}) line[name] = markup;
        line["runDir"] = "javascript:hit(2)";
        line["warnings"] = Json::array({markup});
        lines += to_text(line) + '\n';
    }
    CHECK_HOLDS(program.call({"report", program.write("many.jsonl", lines + R"({"id":"torn)")}).messages, "damaged");
    open(program.home(), "many.html");

    CHECK(text_of("h1") == "9,000 of 10,000 rows done");
    CHECK_HOLDS(text_of(".legend"), "Replayed: 9,000");
    CHECK(evaluate("document.querySelectorAll('.row').length") == "50");
    CHECK(evaluate("document.querySelectorAll('main img, main a').length") == "0");
    CHECK(text_of(".row .notice") == markup);
    focus(".pager button:last-child");
    press("Enter");
    CHECK(text_of(".rows h3") == "51");
    focus("input");
    press("9 8 7 6");
    CHECK(text_of(".rows h3") == "9876");
}

TEST_CASE_FIXTURE(Program, "a batch's report needs a result, and goes over no other file") {
    CHECK_HOLDS(call({"report", write("jobs.jsonl", R"({"task": "Look"})")}).messages, "has no job's result");
    write("out.html", "<p>Mine");
    CHECK(call({"report", write("out.jsonl", R"({"id": "a", "success": true})")}).status == 2);
    CHECK(read_file(home() / "out.html") == "<p>Mine");
}

}  // namespace browser_agent::testing
