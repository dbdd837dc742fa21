#include <doctest/doctest.h>

#include <string>

#include "tests/agent/batch/errands.h"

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

TEST_CASE_FIXTURE(Errands, "a resume goes on with the saved flow, unless the task was reworded") {
    const auto calls_with = [&](Words flags) {
        flags.insert(flags.end(), {"--learn", "--save-flow", "flow.json", "--limit", "1", "--resume"});
        model.play(always([](const View& view) { return place_order(view); }));
        return call(batch({"tea", "mug", "pot"}, flags)).views.size();
    };
    CHECK(calls_with({}) == 2);
    CHECK(calls_with({}) == 1);
    CHECK(calls_with({"--task", "Order <{item}> now"}) == 2);
    CHECK(orders() == "mug pot tea");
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

TEST_CASE_FIXTURE(Errands, "a password in the task serves every job of the batch, and stays out of the flow file") {
    site.page("/",
              "<form action=/book><input type=password name=key aria-label=Key>"
              "<input aria-label=Article><button>Book</button></form>");
    model.play({Json::array({turn::type("Article", "tea"), turn::submit("Key", "otter-77")})});
    const Words flags{"--task", "Look at {item} with otter-77", "--learn", "--save-flow", "flow.json"};
    CHECK(call(batch({"tea", "mug"}, flags)).status == 0);
    CHECK(orders() == "otter-77 otter-77");
    CHECK_LACKS(read_file(home() / "flow.json"), "otter");
}

TEST_CASE_FIXTURE(Errands, "an address that stems from one job's start page is not replayed for the next") {
    std::string rows = "id,startUrl\n";
    for (const std::string id : {"17", "18"}) {
        site.page("/product/" + id, "Product " + id + "!");
        rows += id + "," + site.url("/product/" + id) + "\n";
    }
    model.play(always([&](const View& view) {
        if (view.shows("Booked")) return turn::done();
        return turn::navigate(site.url("/book?article=" + text_between(view.text, "Product ", '!')));
    }));
    CHECK(call({"batch", write("jobs.csv", rows), "--task", "Book it", "--learn", "--results", "out.jsonl"}).status ==
          0);
    CHECK(orders() == "17 18");
}

TEST_CASE_FIXTURE(Errands, "a job whose step finds no element has not acted") {
    write("flow.json", R"({"version": 1, "task": "Order <{item}>", "steps": []})");
    model.play({turn::act("click", {{"index", 99}}), turn::act("fail")});
    CHECK(call(batch({"tea"}, {"--flow", "flow.json"})).status == 1);
    CHECK(ids_with("possiblyActed").empty());
}

TEST_CASE_FIXTURE(Errands, "a flow's start URL serves a row with its own task, and is checked before any job runs") {
    write("flow.json", to_text({{"version", 1}, {"task", "Look"}, {"startUrl", site.url()}, {"steps", Json::array()}}));
    const Words words{"batch",    write("jobs.csv", "task\nOrder <tea>\n"), "--flow", "flow.json", "--results",
                      "out.jsonl"};
    Words refused = words;
    refused.insert(refused.end(), {"--prohibited-domains", "127.0.0.1"});
    CHECK_HOLDS(call(refused).messages, "jobs.csv:2: startUrl is outside");
    CHECK(call(words).status == 0);
    CHECK(orders() == "tea");
}

}  // namespace browser_agent::testing
