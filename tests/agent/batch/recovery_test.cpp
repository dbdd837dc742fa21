#include <doctest/doctest.h>

#include <atomic>
#include <csignal>

#include "agent/batch/failure_cause.h"
#include "tests/agent/batch/errands.h"

namespace browser_agent::testing {
namespace {

// The program gets as far as having ordered b, and waits for the model there.
struct Stalled : Errands {
    void stall_and_signal(int signal) {
        const Turn order = [](const View& view) { return place_order(view); };
        model.play({order, order, order, never_answers()});
        start(batch(items, {"--concurrency", "1"}));
        REQUIRE(eventually([&] { return model.views().size() == 4; }));
        send_signal(signal);
        CHECK(finish().status == 128 + signal);
        CHECK(ids_with("success") == "a");
        model.play(always(order));
    }

    Words items{"a", "b", "c"};
};

}  // namespace

TEST_CASE_FIXTURE(Stalled, "after a kill, the job that had acted is held back until the operator lets it run") {
    stall_and_signal(SIGKILL);
    for (const char* flag : {"--resume", "--retry-failed"}) {
        const Run held = call(batch(items, {flag}));
        CHECK(held.status == 1);
        CHECK_HOLDS(held.messages, "--no-at-most-once");
        CHECK(orders() == "a b c");
        CHECK(ids_with("heldBack") == "b");
    }
    const Run resumed = call(batch(items, {"--resume", "--no-at-most-once"}));
    CHECK(resumed.status == 0);
    CHECK_HOLDS(resumed.messages, "Job b may have acted");
    CHECK(orders() == "a b b c");
    CHECK(ids_with("possiblyActed") == "b");
}

TEST_CASE_FIXTURE(Errands, "after a kill, a job that had only looked at its start page is run") {
    model.play({never_answers()});
    start(batch({"a"}));
    REQUIRE(eventually([&] { return model.views().size() == 1; }));
    send_signal(SIGKILL);
    CHECK(finish().status == 128 + SIGKILL);
    model.play(always([](const View& view) { return place_order(view); }));
    CHECK(call(batch({"a"}, {"--resume"})).status == 0);
    CHECK(ids_with("possiblyActed").empty());
}

TEST_CASE_FIXTURE(Errands, "a job that acted and that the model gave up is run again by --retry-failed") {
    model.play({turn::click("Book"), turn::act("fail", {{"reason", "Declined"}})});
    CHECK(call(batch({"a"})).status == 1);
    model.play(always([](const View& view) { return place_order(view); }));
    CHECK(call(batch({"a"}, {"--retry-failed"})).status == 0);
    CHECK(ids_with("possiblyActed") == "a");
    CHECK_FALSE(fs::exists(home() / "out.jsonl.pending"));
}

TEST_CASE_FIXTURE(Errands, "a job whose done did not count is in doubt, since the site may have stored it") {
    site.page("/",
              "<form action=/book><input name=article aria-label=Article maxlength=3><button>Book</button></form>");
    model.play({turn::type("Article", "teapot"), turn::click("Book"), turn::done()});
    CHECK(call(batch({"teapot"})).status == 1);
    CHECK(cause_of(results().at("teapot")) == Cause::Overruled);
    model.play({});
    const Run retried = call(batch({"teapot"}, {"--retry-failed"}));
    CHECK_HOLDS(retried.messages, "Check the site for 1 failed job");
    CHECK(retried.views.empty());
    CHECK(orders() == "tea");
}

TEST_CASE_FIXTURE(Stalled, "after Ctrl-C, at-most-once fails the job that had acted and runs the rest") {
    stall_and_signal(SIGINT);
    CHECK(eventually([&] { return !has_browser(); }));
    CHECK(call(batch(items, {"--resume", "--at-most-once"})).status == 1);
    CHECK(orders() == "a b c");
    CHECK(ids_with("success") == "a c");
    CHECK(ids_with("possiblyActed") == "b");
}

TEST_CASE_FIXTURE(Errands, "of the jobs whose browser dies, only those that have not acted are tried again") {
    before_browser("echo $$ > \"$HOME/browser.pid\"");
    std::atomic<int> waiting = 0;
    std::atomic<bool> is_dead = false;
    model.play(always([&](const View& view) {
        if (is_dead || (item_of(view) == "acts" && !view.shows("Booked"))) return place_order(view);
        ++waiting;
        std::ignore = eventually([&] { return is_dead.load(); });
        return turn::act("screenshot");
    }));
    start(batch({"acts", "idles", "later"}, {"--concurrency", "2", "--browser-path", text_at(options, "browserPath")}));
    REQUIRE(eventually([&] { return waiting == 2; }));
    killpg(std::stoi(read_file(home() / "browser.pid")), SIGKILL);
    is_dead = true;

    CHECK(finish().status == 1);
    CHECK(orders() == "acts idles later");
    CHECK(ids_with("success") == "idles later");
    CHECK(ids_with("possiblyActed") == "acts");
    CHECK(text_at(results().at("acts"), "errorCode") == "BROWSER_UNAVAILABLE");
}

TEST_CASE_FIXTURE(Errands, "a browser that cannot start stops the batch, and uses up no job") {
    const Run ran = call(batch({"a", "b", "c"}, {"--browser-path", write_script("broken", "exit 1")}));
    CHECK(ran.status == 3);
    CHECK_HOLDS(ran.messages, "did not start");
    CHECK(results().empty());
}

TEST_CASE_FIXTURE(Errands, "a job that has acted keeps its page through an outage of the model") {
    const Turn order = [](const View& view) { return place_order(view); };
    const Response outage{.body = "{}", .status = 503, .headers = {{"retry-after-ms", "1"}}};
    model.play({order, outage, outage, outage, outage, outage, outage, outage, order});
    const Run ran = call(batch({"a"}));
    CHECK(ran.status == 0);
    CHECK_HOLDS(ran.messages, "waits for the model");
    CHECK(orders() == "a");
    CHECK(site.visits("/").size() == 1);
}

TEST_CASE_FIXTURE(Errands, "an outage that outlasts a job's time leaves it in doubt, and the others unstarted") {
    Script script = always(Response{.body = "{}", .status = 503, .headers = {{"retry-after-ms", "1"}}});
    script[0] = [](const View& view) { return place_order(view); };
    model.play(script);
    const Run ran = call(batch({"a", "b"}, {"--concurrency", "1", "--timeout", "25"}));
    CHECK(ran.status == 3);
    CHECK_HOLDS(ran.messages, "did not come back");
    CHECK(results().size() == 1);
    CHECK(ids_with("possiblyActed") == "a");
}

}  // namespace browser_agent::testing
