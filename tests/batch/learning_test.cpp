#include <doctest/doctest.h>

#include "tests/batch/errands.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Errands, "a batch learns from its first job, and the saved flow serves another with no model") {
    const Run learnt = call(batch({"tea", "mug", "pot"}, {"--learn", "--save-flow", "flow.json"}));
    CHECK(learnt.status == 0);
    CHECK(learnt.views.size() == 2 + 1 + 1);
    CHECK(text_at(results().at("pot"), "result") == "Got pot");

    fs::remove(home() / "out.jsonl");
    model.play({});
    const Run replayed =
        call({"batch", write("more.csv", "item\ncup\n"), "--flow", "flow.json", "--offline", "--results", "out.jsonl"});
    CHECK(replayed.status == 0);
    CHECK(replayed.views.empty());
    CHECK(orders() == "cup mug pot tea");
}

TEST_CASE_FIXTURE(Errands, "when the first job fails, the next one is learnt from") {
    model.play(always([](const View& view) {
        return item_of(view) == "tea" ? turn::act("fail", {{"reason", "Sold out"}}) : place_order(view);
    }));
    const Run ran = call(batch({"tea", "mug", "pot"}, {"--learn", "--offline", "--concurrency", "1"}));
    CHECK(ids_with("success") == "mug pot");
    CHECK(ran.views.size() == 1 + 2);
}

TEST_CASE_FIXTURE(Errands, "a flow that one job mends serves the next") {
    REQUIRE(call(batch({"tea"}, {"--learn", "--save-flow", "flow.json"})).status == 0);
    site.page("/", "<form action=/book><input name=article aria-label=Article><button>Reserve</button></form>");
    model.play(always([](const View& view) { return view.shows("Booked") ? turn::done() : turn::click("Reserve"); }));
    const Run ran = call(batch({"tea", "mug", "pot"}, {"--resume", "--flow", "flow.json", "--concurrency", "1"}));
    CHECK(ran.views.size() == 2 + 1);
    CHECK(orders() == "mug pot tea");
    CHECK_HOLDS(read_file(home() / "flow.json"), "Reserve");
}

}  // namespace browser_agent::testing
