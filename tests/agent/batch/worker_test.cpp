#include <doctest/doctest.h>

#include <csignal>

#include "agent/batch/queue/queue.h"
#include "tests/agent/batch/errands.h"
#include "tests/support/redis_server.h"

namespace browser_agent::testing {
namespace {

// The fixture's own program is the submitter. The worker has another home and another model.
struct Workshop : Errands {
    Words submission(const Words& items, Words flags = {}) const {
        flags.insert(flags.end(), {"--queue", server.url()});
        return batch(items, flags);
    }

    void await_queued(int count) const {
        REQUIRE(eventually([&] { return server.call({"XLEN", stream}) == count; }));
    }

    // Hands the jobs in, and leaves.
    void submit(const Words& items, const Words& flags = {}) {
        start(submission(items, flags));
        await_queued(static_cast<int>(items.size()));
        send_signal(SIGINT);
        CHECK_HOLDS(finish().messages, "The workers go on");
    }

    // As if the claim on the first job were an hour old.
    void age_claim(int tries) const {
        const auto entry = server.call({"XRANGE", stream, "-", "+"}).at(0).at(0).get<std::string>();
        server.call(
            {"XCLAIM", stream, "workers", "gone", "0", entry, "IDLE", "3600000", "RETRYCOUNT", std::to_string(tries)});
    }

    void start_stalling_worker() {
        worker.model.play({[](const View& view) { return place_order(view); }, never_answers()});
        worker.start(work);
        REQUIRE(eventually([&] { return worker.model.views().size() == 2; }));
        worker.model.play(always([](const View& view) { return place_order(view); }));
    }

    RedisServer server{"open-sesame-77"};
    std::string stream = QueueAddress().stream();
    Errands worker;
    Words work{"worker", "--queue", server.url(), "--until-empty", "--concurrency", "1"};
};

}  // namespace

TEST_CASE_FIXTURE(Workshop, "the submitter leaves and comes back, and workers use their own model and secrets") {
    submit({"a", "b"});
    CHECK_HOLDS(call(batch({"a", "b"}, {"--resume"})).messages, "are in a queue");
    CHECK_HOLDS(call(submission({"a", "b"}, {"--resume", "--queue-name", "other"})).messages, "--queue-name jobs");

    worker.environment.variables["PIN"] = "pin-8472-xyz";
    worker.model.play({turn::submit("Article", "{{pin}}")});
    work.insert(work.end(), {"--secret", "pin=env:PIN", "--start-url", site.url()});
    const Run worked = worker.call(work);
    CHECK(worked.status == 0);
    CHECK(orders() == "pin-8472-xyz");

    const Run collected = call(submission({"a", "b"}, {"--resume"}));
    CHECK(collected.status == 0);
    CHECK(collected.views.empty());
    CHECK(ids_with("success") == "a b");
    CHECK(ids_with("possiblyActed").empty());
    CHECK_LACKS(read_file(home() / "out.jsonl"), "pin-8472");
    CHECK_LACKS(worked.messages + collected.messages + collected.output + worker.written(), "sesame");
    CHECK(server.call({"KEYS", stream + ":*:*"}).empty());
}

TEST_CASE_FIXTURE(Workshop, "a job whose worker dies after it acted is held back") {
    start(submission({"a"}));
    await_queued(1);
    start_stalling_worker();
    worker.send_signal(SIGKILL);
    CHECK(worker.finish().status == 128 + SIGKILL);
    age_claim(1);
    CHECK(worker.call(work).views.empty());
    CHECK(finish().status == 1);
    CHECK(orders() == "a");
    CHECK(ids_with("heldBack") == "a");
}

TEST_CASE_FIXTURE(Workshop, "a job that acted and that the model gave up is run again through the queue") {
    worker.model.play({turn::click("Book"), turn::act("fail", {{"reason", "Declined"}})});
    for (const int status : {1, 0}) {
        start(submission({"a"}, {"--retry-failed"}));
        await_queued(1);
        CHECK(worker.call(work).status == 0);
        CHECK(finish().status == status);
        worker.model.play(always([](const View& view) { return place_order(view); }));
    }
    CHECK(ids_with("possiblyActed") == "a");
}

TEST_CASE_FIXTURE(Workshop, "a worker that has lost its claim does not act") {
    start(submission({"a"}));
    await_queued(1);
    const Turn order = [](const View& view) { return place_order(view); };
    const Turn too_late = [&](const View& view) {
        age_claim(1);
        return place_order(view);
    };
    worker.model.play({too_late, order, order});
    CHECK_HOLDS(worker.call(work).messages, "dropped before it acted");
    CHECK(finish().status == 0);
    CHECK(orders() == "a");
}

TEST_CASE_FIXTURE(Workshop, "with --no-at-most-once, a job whose worker ends or dies goes to another, and is marked") {
    start(submission({"a"}, {"--no-at-most-once"}));
    await_queued(1);
    for (const int signal : {SIGTERM, SIGKILL}) {
        start_stalling_worker();
        worker.send_signal(signal);
        CHECK(worker.finish().status == 128 + signal);
    }
    age_claim(1);
    CHECK(worker.call(work).status == 0);
    CHECK(finish().status == 0);
    CHECK(orders() == "a a a");
    CHECK(ids_with("possiblyActed") == "a");
}

TEST_CASE_FIXTURE(Workshop, "a job that keeps killing workers is set aside") {
    start(submission({"a"}));
    await_queued(1);
    server.call({"XREADGROUP", "GROUP", "workers", "gone", "STREAMS", stream, ">"});
    age_claim(most_tries_of_a_job);
    CHECK(worker.call(work).views.empty());
    CHECK(finish().status == 1);
    CHECK_HOLDS(text_at(results().at("a"), "result"), "set aside");
}

TEST_CASE_FIXTURE(Workshop, "jobs that a restarted server has lost are handed in again") {
    start(submission({"a"}, {"--no-at-most-once"}));
    await_queued(1);
    server.kill_and_restart();
    await_queued(1);
    CHECK(worker.call(work).status == 0);
    CHECK_HOLDS(finish().messages, "The queue is back");
    CHECK(ids_with("success") == "a");
}

TEST_CASE_FIXTURE(Workshop, "the submitter's budget binds the workers, and a larger one lets the rest run") {
    submit({"a", "b"}, {"--max-tokens", "2100"});
    CHECK(worker.call(work).views.size() == 2);
    CHECK_HOLDS(call(submission({"a", "b"}, {"--resume", "--max-tokens", "2100"})).messages, "The budget is spent");
    CHECK(orders() == "a");

    start(submission({"a", "b"}, {"--resume", "--max-tokens", "9000"}));
    await_queued(1);
    CHECK(worker.call(work).status == 0);
    CHECK(finish().status == 0);
    CHECK(ids_with("possiblyActed").empty());
}

TEST_CASE_FIXTURE(Workshop, "a worker whose key is refused leaves the jobs, which can be withdrawn") {
    submit({"a", "b"});
    worker.model.play(always(Response{.body = "{}", .status = 401}));
    CHECK(worker.call(work).status == 3);
    CHECK(server.call({"XLEN", stream}) == 2);
    CHECK_HOLDS(call(submission({"a", "b"}, {"--withdraw"})).output, "2 without a result");
    CHECK(server.call({"XLEN", stream}) == 0);
    CHECK_FALSE(fs::exists(home() / "out.jsonl.pending"));
}

TEST_CASE_FIXTURE(Workshop, "a worker whose jobs keep failing for one cause ends, and leaves the rest in the queue") {
    site.file("/", {.drops_connection = true});
    submit({"a", "b", "c", "d", "e", "f"});
    worker.model.play(always(turn::act("fail", {{"reason", "No page"}})));
    work.insert(work.end(), {"--failures-in-a-row", "1", "--pause", "0"});
    const Run worked = worker.call(work);
    CHECK(worked.status == 1);
    CHECK_HOLDS(worked.messages, "The site is down");
    CHECK(server.call({"XLEN", stream}) == 2);
}

TEST_CASE_FIXTURE(Workshop, "a queue's password can come from the environment, and a wrong one is not shown") {
    const Run refused = call({"worker", "--queue", server.url_with("wrong-4711")});
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "refused the password");
    CHECK_LACKS(refused.messages, "wrong-4711");

    const Words without{"worker", "--queue", server.url_with(""), "--until-empty"};
    CHECK_HOLDS(call(without).messages, "needs a password");
    environment.variables["REDISCLI_AUTH"] = "open-sesame-77";
    CHECK(call(without).status == 0);
}

}  // namespace browser_agent::testing
