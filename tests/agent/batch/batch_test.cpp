#include <doctest/doctest.h>

#include <atomic>

#include "cli/commands/batch_display.h"
#include "tests/agent/batch/errands.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Errands, "jobs run side by side, and share the saved login and nothing else") {
    site.page("/", R"(<script>hit(document.cookie + localStorage.length);
                              document.cookie = localStorage.seen = "seen=1"</script>)");
    write("login.json", R"({"cookies": [{"name": "who", "value": "ann", "domain": "127.0.0.1", "path": "/"}]})");
    std::atomic<int> asking = 0;
    model.play(always([&](const View& view) {
        ++asking;
        return eventually([&] { return asking >= 3; }) ? turn::done(item_of(view)) : turn::act("fail");
    }));
    const Run ran = call(batch({"a", "b", "c", "d"},
                               {"--concurrency", "3", "--storage-state", "login.json", "--json", "--csv", "out.csv"}));
    CHECK(ran.status == 0);
    CHECK(site.hits() == R"(["who=ann0","who=ann0","who=ann0","who=ann0"])");
    CHECK(text_at(results().at("d"), "result") == "d");
    CHECK(integer_at(ran.result, "succeeded") == 4);
    CHECK(integer_at(member(ran.result, "usage"), "inputTokens") == 4000);
    CHECK_HOLDS(read_file(home() / "out.csv"), "\r\n\"d\",true,\"d\",\"done\",false,");
    CHECK_FALSE(fs::exists(home() / "out.jsonl.pending"));
}

TEST_CASE_FIXTURE(Errands, "jobs come from standard input, and a shard does its part") {
    Words words = batch({}, {"--shard", "1/2"});
    words[1] = "-";
    const Run ran = call(words, "item\nw\nx\ny\n");
    CHECK_HOLDS(ran.output, "1 job: 1 succeeded, 0 failed.");
    CHECK(orders() == "x");
    CHECK(ids_with("success") == "2");
}

TEST_CASE_FIXTURE(Errands, "a trial runs the first jobs, and a later start the rest") {
    const Run trial = call(batch({"a", "b", "c"}, {"--limit", "2", "--rate", "600/min"}));
    CHECK(trial.status == 0);
    CHECK_HOLDS(trial.output, "2 succeeded, 0 failed, 1 without a result");
    CHECK(call(batch({"a", "b", "c"}, {"--limit", "2", "--resume"})).status == 0);
    CHECK(orders() == "a b c");
}

TEST_CASE_FIXTURE(Errands, "a job file that is not UTF-8 is refused until its encoding is named") {
    Words words = batch({"\xD7\xE0\xE9"});
    const Run refused = call(words);
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "jobs.csv:2: this line is not UTF-8 text");
    CHECK(refused.views.empty());

    words.insert(words.end(), {"--encoding", "windows-1251"});
    model.play({});
    CHECK_HOLDS(call(words).last().whole, "Order <Чай>");
}

TEST_CASE_FIXTURE(Errands, "a spent budget leaves the other jobs for a later start, which counts what was spent") {
    Words words = batch({"a", "b"}, {"--concurrency", "1", "--resume", "--max-tokens", "2100"});
    const Run spent = call(words);
    CHECK(spent.status == 1);
    CHECK_HOLDS(spent.messages, "The budget is spent");
    CHECK_HOLDS(spent.output, "1 without a result");
    CHECK(call(words).views.size() == 2);
    words.back() = "9000";
    CHECK(call(words).status == 0);
    CHECK(orders() == "a b");
}

TEST_CASE_FIXTURE(Errands, "a refused key stops the batch, and uses up no job") {
    model.play(always(Response{.body = R"({"error": {"message": "Incorrect API key"}})", .status = 401}));
    const Run ran = call(batch({"a", "b", "c"}, {"--concurrency", "1"}));
    CHECK(ran.status == 3);
    CHECK(ran.views.size() == 1);
    CHECK(results().empty());
    CHECK_FALSE(fs::exists(home() / "out.jsonl.pending"));
}

TEST_CASE_FIXTURE(Errands, "a failed job does not stop the others, and can be retried alone") {
    model.play({turn::act("fail", {{"reason", "Sold out"}})});
    CHECK(call(batch({"a", "b"}, {"--concurrency", "1"})).status == 1);
    CHECK(ids_with("success") == "b");
    model.play({});
    CHECK(call(batch({"a", "b"}, {"--retry-failed"})).views.size() == 1);
    CHECK(ids_with("success") == "a b");
}

TEST_CASE_FIXTURE(Errands, "a row's start URL is checked first, and binds no secret") {
    environment.variables["PIN"] = "pin-8472-xyz";
    const auto jobs = write("rows.csv", "task,startUrl\nLook," + site.other() + "\n");
    Words words{"batch", jobs, "--results", "out.jsonl", "--secret", "pin=env:PIN"};
    CHECK_HOLDS(call(words).messages, "has no site to be typed on");

    words.insert(words.end(), {"--start-url", site.url()});
    model.play({turn::type("Article", "{{pin}}")});
    CHECK(call(words).status == 0);
    CHECK_HOLDS(read_file(home() / "out.jsonl"), "NOT_PERMITTED");

    words.insert(words.end(), {"--resume", "--allowed-domains", "127.0.0.1"});
    CHECK_HOLDS(call(words).messages, "rows.csv:2: startUrl is outside the allowed domains");
}

TEST_CASE_FIXTURE(Errands, "arguments that cannot work are refused before a job runs") {
    const std::vector<std::pair<Words, std::string>> mistakes{{{"--concurrency", "0"}, "from 1 to 128"},
                                                              {{"--limit", "0"}, "whole number from 1"},
                                                              {{"--rate", "30"}, "as in 30/min"},
                                                              {{"--wait", "soon"}, "takes seconds"},
                                                              {{"--offline"}, "needs --learn or --flow"},
                                                              {{"--withdraw"}, "needs --queue"},
                                                              {{"--csv", "jobs.csv"}, "are the same file"},
                                                              {{"--results", "."}, "a plain file"},
                                                              {{"--user-data-dir", "profile"}, "cannot share"},
                                                              {{"--at-most-once", "--no-at-most-once"}, "contradict"}};
    for (const auto& mistake : mistakes) {
        const Run ran = call(batch({"a"}, mistake.first));
        CHECK(ran.status == 2);
        CHECK_HOLDS(ran.messages, mistake.second);
    }
    CHECK(site.visits("/").empty());
}

TEST_CASE("the progress bar tells the rate of this start, the time left and the cost") {
    BatchPace pace{.tally = {.jobs = 100, .succeeded = 48, .failed = 2}, .finished_earlier = 30, .elapsed = 2min};
    pace.tally.usage.cost_usd = 0.5;
    CHECK(without_colours(progress_bar(pace, 51)) == "██░░░ 50/100  2 failed  10/min  5 min left  $0.5000");
    pace.tally.usage = {.input_tokens = 900, .output_tokens = 100, .cost_usd = std::nullopt};
    CHECK(without_colours(progress_bar(pace, 20)) == "50/100  2 failed  10/min  5 min left  1000 tokens");
}

}  // namespace browser_agent::testing
