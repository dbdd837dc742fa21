// Recording, replaying and mending, as a user does them.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <atomic>
#include <cstddef>
#include <string>

#include "tests/agent/flow/flowing.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

struct Ordering : Flowing {
    Ordering() {
        site.page("/", std::string(order_form));
        site.route("/order", [](const Request& request) { return Response{"Receipt for " + request.query}; });
    }

    void record_order() {
        record("Buy {item}", {"item=Tea"},
               {act("click", {{"index", 99}}), Json::array({type("Item", "Tea"), click("Order")}), done("Bought")});
    }
};

std::size_t bytes_sent(const Run& ran) {
    std::size_t bytes = 0;
    for (const View& view : ran.views) bytes += view.whole.size();
    return bytes;
}

}  // namespace

TEST_CASE_FIXTURE(Ordering, "a flow holds the steps that worked, and a replay gives its own answer") {
    record_order();
    const std::string recorded = flow();
    CHECK(to_text(Json::parse(recorded).at("steps")) ==
          R"([{"action":"type","target":{"role":"textbox","name":"Item"},"text":"{item}"},)"
          R"({"action":"click","target":{"role":"button","name":"Order"},"expect":{"url":"/order"}}])");
    CHECK_LACKS(recorded, "Bought");

    options.erase("startUrl");
    site.page("/", "<input aria-label=Search><p style='height: 9000px'></p><div>" + std::string(order_form) + "</div>");
    const Run judged = replay_with_model({"item=Mug"}, {done("Fresh")});
    CHECK(judged.result.at("result") == "Fresh");
    REQUIRE(judged.views.size() == 1);
    CHECK_HOLDS(judged.last().text, "Receipt for item=Mug");
    CHECK(flow() == recorded);

    const Run offline = replay({"ITEM={item}"});
    CHECK(offline.result.at("result") == "Receipt for item=%7Bitem%7D");
    CHECK(offline.result.at("usage").at("calls") == 0);
}

TEST_CASE_FIXTURE(Ordering, "the model takes over at a mismatch, knows what was done, and mends the flow") {
    record_order();
    site.page("/",
              "<form action=/order><label>Item <input name=item></label>"
              "<button type=button onclick=hit(1)>Order again</button><button>Check out</button></form>");
    CHECK_HOLDS(mismatch({"item=Mug"}), "step 2 of 2: The page has no button \"Order\"");

    const std::string recorded = flow();
    CHECK(replay_with_model({"item=Mug"}, {click("Item"), act("fail")}).status == 1);
    CHECK(flow() == recorded);

    options["historyWindow"] = 1;
    const Run mended = replay_with_model({"item=Mug"}, {act("screenshot"), click("Check out")});
    CHECK_HOLDS(mended.views.at(0).text, "FAILED NOT_FOUND");
    CHECK_HOLDS(mended.last().whole, "1. type textbox \"Item\" text=\"Mug\"");
    CHECK_LACKS(mended.last().whole, "2. click");
    CHECK(replay({"item=Pot"}).status == 0);
    CHECK(queries("/order") == "item=Tea item=Mug item=Pot");
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Ordering, "a step that leads elsewhere or to an error is a mismatch, and is not done again") {
    record_order();
    site.page("/sign-in", "Who are you?");
    site.redirect("/order", "/sign-in");
    const Run ran = replay_with_model({"item=Mug"}, {act("fail")});
    CHECK_HOLDS(ran.messages, "It was done, but it led to /sign-in, and not to /order");
    CHECK_HOLDS(ran.last().whole, "2. click button \"Order\"");
    site.file("/order", {"Sorry", 503});
    CHECK_HOLDS(mismatch({"item=Pot"}), "HTTP 503");
    CHECK(queries("/order") == "item=Tea item=Mug item=Pot");
}

TEST_CASE_FIXTURE(Ordering, "an offline result must satisfy the output schema") {
    record_order();
    options["outputSchema"] = {{"type", "object"}, {"required", Json::array({"price"})}};
    CHECK_HOLDS(mismatch({"item=Mug"}), "does not satisfy outputSchema");
    site.page("/order", R"({"price": 4})");
    CHECK(replay({"item=Pot"}).result.at("result") == Json{{"price", 4}});
}

TEST_CASE_FIXTURE(Ordering, "a replay waits for an element to appear and to be enabled") {
    record_order();
    site.page("/", "<script>setTimeout(() => { document.body.innerHTML = `" + std::string(order_form) +
                       "`; $('button').disabled = true; setTimeout(() => $('button').disabled = false, 900) }, 900)"
                       "</script><body>");
    CHECK(replay({"item=Mug"}).status == 0);
    CHECK(queries("/order") == "item=Tea item=Mug");
}

TEST_CASE_FIXTURE(Flowing, "a hundred runs of six steps send a fifth as much when the first is replayed") {
    for (int page = 1; page < 5; ++page) {
        site.page(page == 1 ? "/" : fmt::format("/{}", page),
                  fmt::format("<form action=/{}><input aria-label=Item name=item></form>", page + 1));
    }
    site.page("/5", "<a href=/end>Finish</a>");
    site.page("/end", "Thank you");
    const Json enter = submit("Item", "Tea");
    const Run plain = record("Buy {item}", {"item=Tea"}, {enter, enter, enter, enter, click("Finish")});
    const Run replayed = replay_with_model({"item=Mug"}, {});
    REQUIRE(plain.views.size() == 6);
    REQUIRE(replayed.views.size() == 1);
    CHECK_FALSE(replayed.last().picture.has_value());
    CHECK((bytes_sent(plain) + 99 * bytes_sent(replayed)) * 5 <= 100 * bytes_sent(plain));
}

TEST_CASE_FIXTURE(Ordering, "variables that are missing, unknown or malformed are refused before anything runs") {
    write("flow.json", R"({"version": 1, "task": "Buy {item}", "steps": []})");
    const auto refusal = [&](const Words& words) {
        const Run ran = call(words);
        CHECK(ran.status == 2);
        return ran.messages;
    };
    CHECK_HOLDS(refusal({"replay", "flow.json"}), "--var item=VALUE");
    CHECK_HOLDS(refusal({"replay", "flow.json", "--var", "iten=Tea"}), "Did you mean item?");
    CHECK_HOLDS(refusal({"replay", "flow.json", "--var", "Tea"}), "NAME=VALUE");
    CHECK_HOLDS(refusal({"run", "Buy {count} {item}", "--var", "item=Tea"}), "{count} has no value");
    CHECK_HOLDS(refusal({"run", "Buy", "--save-flow", home()}), "name of a plain file");
    CHECK(model.views().empty());
}

TEST_CASE_FIXTURE(Ordering, "a second try that one run needed does not get into the flow") {
    record_order();
    const std::string recorded = flow();
    site.page("/retry", "Sent");
    site.file("/order", {"Busy. <a href=/retry>Retry</a>", 503});
    CHECK(replay_with_model({"item=Mug"}, {click("Retry")}).status == 0);
    CHECK(flow() == recorded);

    site.page("/order", "Try again. " + std::string(order_form));
    for (const Json& again : {click("Order"), submit("Item", "Mug"), act("reload")}) {
        CHECK(replay_with_model({"item=Mug"}, {again}).status == 0);
        CHECK(flow() == recorded);
    }
}

TEST_CASE_FIXTURE(Ordering, "an attempt that the server turned down is not in the first recording") {
    site.page("/", R"html(<input aria-label=Item><button onclick="fetch('/api?' + $('input').value, {method: 'POST'})">
        Order</button>)html");
    std::atomic<int> tries = 0;
    site.route("/api", [&](const Request&) { return Response{.status = ++tries < 3 ? 503 : 200}; });
    record("Buy {item}", {"item=Tea"},
           {type("Item", "Tea"), click("Order"), click("Order"), type("Item", "Tea"), click("Order")});
    CHECK(replay({"item=Mug"}).status == 0);
    CHECK(queries("/api") == "Tea Tea Tea Mug");
}

TEST_CASE_FIXTURE(Ordering, "a form that was sent twice is sent once in a replay, in whatever words the page asked") {
    site.page("/order", "Bitte noch einmal. " + std::string(order_form));
    for (const Script& script : {Script{type("Item", "Tea"), click("Order"), act("back"), click("Order")},
                                 Script{submit("Item", "Tea"), submit("Item", "Tea")}}) {
        record("Buy {item}", {"item=Tea"}, script);
        CHECK_HOLDS(mismatch({"item=Mug"}), "sent this form a second time");
    }
    CHECK(queries("/order") == "item=Tea item=Tea item=Mug item=Tea item=Tea item=Mug");
}

TEST_CASE_FIXTURE(Ordering, "the model that judges a replay is told that the page cut a value short") {
    site.page("/", "<form action=/order><input name=item aria-label=Item maxlength=5><button>Order</button></form>");
    record_order();
    CHECK_HOLDS(replay_with_model({"item=Teapot stand"}, {act("fail")}).last().whole, "it holds \"Teapo\"");
}

TEST_CASE_FIXTURE(Ordering, "the way back from an error page goes with the failed attempt") {
    std::atomic<int> tries = 0;
    site.route("/order", [&](const Request&) { return Response{"Antwort", ++tries == 1 ? 500 : 200}; });
    record("Buy {item}", {"item=Tea"}, {type("Item", "Tea"), click("Order"), act("back"), click("Order")});
    CHECK(replay({"item=Mug"}).status == 0);
    CHECK(queries("/order") == "item=Tea item=Tea item=Mug");
}

TEST_CASE_FIXTURE(Flowing, "a repeated step stays if nothing refused it") {
    site.page("/", "<button onclick=hit(1)>More</button>");
    record("Take two", {}, {click("More"), click("More")});
    CHECK(replay().status == 0);
    CHECK(site.hits() == "[1,1,1,1]");
}

TEST_CASE_FIXTURE(Ordering, "a recorded error that does not come again stops the replay before the second try") {
    site.file("/order", {"Busy", 503});
    record("Buy {item}", {"item=Tea"}, {submit("Item", "Tea"), act("reload")});
    site.page("/order", "Thanks");
    CHECK_HOLDS(mismatch({"item=Mug"}), "did not answer with HTTP 503");
    CHECK(queries("/order") == "item=Tea item=Tea item=Mug");
}

TEST_CASE_FIXTURE(Ordering, "a run that finds nothing to do does not cut the flow short") {
    record_order();
    const std::string recorded = flow();
    site.page("/", "Sold out <button>Details</button>");
    for (const Json& look : {act("scroll"), click("Details")}) {
        CHECK(replay_with_model({"item=Mug"}, {look, done("Unavailable")}).status == 0);
        CHECK(flow() == recorded);
    }
}

}  // namespace browser_agent::testing
