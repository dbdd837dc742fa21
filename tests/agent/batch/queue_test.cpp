#include "agent/batch/queue/queue.h"

#include <doctest/doctest.h>

#include "agent/batch/queue/messages.h"
#include "tests/base/failure.h"
#include "tests/support/redis_server.h"

namespace browser_agent::testing {
namespace {

struct Queued {
    void submit(const std::vector<std::string>& ids, const BudgetLimits& limits = {}) {
        std::vector<Job> jobs;
        for (const std::string& id : ids) jobs.push_back({id, {"Look"}});
        queue.open("batch", limits, Usage(), progress);
        queue.submit("batch", jobs, progress);
    }

    Claim take(const std::string& worker) { return queue.take(worker, progress).value(); }

    // As if its worker had been silent for an hour.
    void age(const Claim& claim, const std::string& worker) const {
        server.call({"XCLAIM", address.stream(), "workers", worker, "0", claim.entry, "IDLE", "3600000", "JUSTID"});
    }

    RedisServer server;
    QueueAddress address{RedisAddress::parse(server.url())};
    Progress progress{2min};
    Queue queue{address, Log(), progress};
    JobReport success{.result = {{"success", true}}};
};

}  // namespace

TEST_CASE_FIXTURE(Queued, "a claim that is renewed is kept, and one that is not goes to another worker") {
    submit({"a"});
    submit({"a"});
    const Claim first = take("ann");
    CHECK_FALSE(first.may_have_acted);
    CHECK(queue.begin_acting("ann", first, progress));
    age(first, "ann");
    queue.renew("ann", {first.entry}, progress);
    CHECK_FALSE(queue.take("bob", progress));

    age(first, "ann");
    const Claim second = take("bob");
    CHECK(second.tries == 2);
    CHECK(second.may_have_acted);

    // The first worker was only slow. It cannot take the claim back, and of two reports one counts.
    queue.renew("ann", {first.entry}, progress);
    CHECK(server.call({"XPENDING", address.stream(), "workers", "-", "+", "9", "ann"}).empty());
    queue.finish(first, success, progress);
    queue.finish(second, success, progress);
    CHECK(queue.deliveries("batch", progress).size() == 1);
    CHECK(queue.is_empty(progress));
}

TEST_CASE_FIXTURE(Queued, "a job whose silent worker had not acted is free for another, and only for that one") {
    submit({"a"});
    const Claim first = take("ann");
    age(first, "ann");
    const Claim second = take("bob");
    CHECK_FALSE(second.may_have_acted);
    CHECK_FALSE(queue.begin_acting("ann", first, progress));
    CHECK(queue.begin_acting("bob", second, progress));
    age(second, "bob");
    CHECK(take("cy").may_have_acted);
}

TEST_CASE_FIXTURE(Queued, "a try that made no note of leaving the site alone may have acted") {
    submit({"a"});
    const Claim first = take("ann");
    server.call({"XCLAIM", address.stream(), "workers", "older", "0", first.entry, "IDLE", "3600000"});
    CHECK(take("bob").may_have_acted);
}

TEST_CASE_FIXTURE(Queued, "a job that was done after the snapshot which the server comes back from is marked") {
    submit({"a"});
    server.call({"SAVE"});
    queue.finish(take("ann"), success, progress);
    server.kill_and_restart();
    submit({"later"});
    CHECK(take("bob").may_have_acted);
    CHECK_FALSE(take("bob").may_have_acted);
}

TEST_CASE_FIXTURE(Queued, "a server that logs every write is trusted after a restart") {
    submit({"a"});
    server.call({"SAVE"});
    server.kill_and_restart();
    server.call({"CONFIG", "SET", "appendonly", "yes"});
    CHECK_FALSE(take("ann").may_have_acted);
}

TEST_CASE_FIXTURE(Queued, "two jobs never have their last try in one worker") {
    submit({"killer", "bystander"});
    for (const std::string worker : {"first", "second"}) {
        for (const Claim& claim : {take(worker), take(worker)}) age(claim, worker);
    }
    CHECK(take("third").tries == most_tries_of_a_job);
    CHECK_FALSE(queue.take("third", progress));
    CHECK(take("fourth").id == "bystander");
}

TEST_CASE_FIXTURE(Queued, "a job that is given back loses no try, and remembers that it acted") {
    submit({"a"});
    queue.give_back("ann", take("ann"), true, progress);
    const Claim again = take("bob");
    CHECK(again.tries == 1);
    CHECK(again.may_have_acted);
}

TEST_CASE_FIXTURE(Queued, "an entry that is no job is dropped") {
    server.call({"XADD", address.stream(), "*", "hello", "there"});
    submit({"a"});
    CHECK(take("ann").id == "a");
    CHECK(server.call({"XLEN", address.stream()}) == 1);
}

TEST_CASE_FIXTURE(Queued, "a batch's budget adds up what every worker spends") {
    submit({"a"}, {.max_cost = 1});
    Queue other(address, Log(), progress);
    queue.charge("batch", {.cost_usd = 0.5}, progress);
    CHECK_FALSE(other.budget_objection("batch", progress));
    other.charge("batch", {.cost_usd = 0.75}, progress);
    CHECK(contains(queue.budget_objection("batch", progress).value().what(), "$1.2500 of $1.0000"));

    submit({}, {.max_cost = 9});
    CHECK_FALSE(queue.budget_objection("batch", progress));
    other.charge("batch", {.cost_usd = std::nullopt}, progress);
    CHECK(contains(queue.budget_objection("batch", progress).value().what(), "does not know the price"));
}

TEST_CASE("a job's message gives a worker a task, values and a start URL, and nothing else") {
    Job job;
    read_job_message(R"({"version": 1, "task": "Buy {a}", "vars": {"a": "tea"}, "uploads": ["."], "id": "x"})", job);
    CHECK(job_message(job) == R"({"version":1,"task":"Buy {a}","vars":{"a":"tea"},"startUrl":"","atMostOnce":false})");
    CHECK_FAILS(read_job_message(R"({"version": 2, "task": "Look"})", job), "another version");
}

TEST_CASE("a queue's URL is shown without its password, even if it is wrong") {
    const auto address = RedisAddress::parse("rediss://ann:p%40ss@[::1]:7000/3");
    CHECK(address.user == "ann");
    CHECK(address.password == "p@ss");
    CHECK(address.host == "::1");
    CHECK(address.shown() == "rediss://[::1]:7000/3");
    CHECK(RedisAddress::parse("redis://:pw@localhost/").shown() == "redis://localhost:6379");
    for (const char* url :
         {"redis://ann:4711/x@host", "redis://ann:4711#x@host", "http://:4711@host", "host:4711", ""}) {
        const std::string failure = failure_of([&] { return RedisAddress::parse(url); });
        CHECK(contains(failure, "must have the form"));
        CHECK_FALSE(contains(failure, "4711"));
    }
}

}  // namespace browser_agent::testing
