#include <doctest/doctest.h>

#include "agent/batch/batch.h"
#include "agent/batch/results_table.h"
#include "base/os/environment.h"
#include "base/os/scratch_directory.h"
#include "tests/base/failure.h"

namespace browser_agent {
namespace {

using Indices = std::vector<std::size_t>;

JobReport ended(bool success, const Json& result = "Said", bool may_have_acted = false) {
    return {.result = {{"success", success}, {"result", result}}, .may_have_acted = may_have_acted};
}

struct Results {
    Batch start(BatchStart how, bool at_most_once = true) const {
        return {jobs, {.results = path, .start = how, .at_most_once = at_most_once}, nullptr, Log()};
    }

    // For the same results, with these rows for the jobs.
    Indices due_of(const std::string& rows, BatchStart how, const std::string& task = "Buy {item}") const {
        const JobFile edited(rows, "jobs.csv", {.task = task}, Log());
        return Batch(edited, {.results = path, .start = how}, nullptr, Log()).due();
    }

    ScratchDirectory folder{Environment::of_this_process().temporary_directory()};
    fs::path path = folder.path() / "out.jsonl";
    JobFile jobs{"id,task\na,One\nb,Two\nc,Three\n", "jobs.csv", {}, Log()};
};

}  // namespace

TEST_CASE_FIXTURE(Results, "resuming drops a torn last line, wherever it was cut") {
    {
        Batch batch = start(BatchStart::Fresh);
        batch.record(jobs.at(0), ended(true));
        batch.record(jobs.at(1), ended(true, "Café"));
    }
    const std::string whole = read_file(path);
    for (std::size_t length = whole.find('\n') + 1; length <= whole.size(); ++length) {
        write_atomically(path, whole.substr(0, length), Readers::Anyone, Durability::Cached);
        const bool is_whole = length + 1 >= whole.size();
        CHECK(start(BatchStart::Resume).due() == (is_whole ? Indices{2} : Indices{1, 2}));
        CHECK(read_file(path) == (is_whole ? whole : whole.substr(0, whole.find('\n') + 1)));
    }
}

TEST_CASE_FIXTURE(Results, "a file that is not results is left as it is") {
    for (const std::string text :
         {"Dear diary", "{\"id\":\"a\",\"task\":\"One\"}\n", "{\"id\":\n{\"id\":1,\"success\":true}\n"}) {
        write_atomically(path, text);
        CHECK_FAILS(start(BatchStart::Resume), "out.jsonl:1: this is not a job's result");
        CHECK_FAILS(start(BatchStart::Fresh), "exists already. Add --resume");
        CHECK(read_file(path) == text);
    }
}

TEST_CASE_FIXTURE(Results, "two batches cannot write one results file") {
    const Batch first = start(BatchStart::Fresh);
    CHECK_FAILS(start(BatchStart::Resume), "Another batch is writing");
    CHECK_FAILS(start(BatchStart::Fresh), "Another batch is writing");
}

TEST_CASE_FIXTURE(Results, "a job that was under way may have acted, until it has a result") {
    {
        Batch batch = start(BatchStart::Fresh);
        batch.mark_started({jobs.at(0), jobs.at(1), jobs.at(2)});
        batch.record(jobs.at(0), ended(true));
        batch.record(jobs.at(2), JobReport());
    }
    {
        Batch batch = start(BatchStart::Resume);
        CHECK(batch.due() == Indices{1, 2});
        CHECK(batch.job(1).may_have_acted);
        CHECK_FALSE(batch.job(2).may_have_acted);
        batch.record(jobs.at(1), ended(true));
    }
    CHECK_FALSE(fs::exists(folder.path() / "out.jsonl.pending"));
}

TEST_CASE_FIXTURE(Results, "retrying takes out the failed lines, and remembers which may have acted") {
    {
        Batch batch = start(BatchStart::Fresh);
        batch.record(jobs.at(0), ended(false, "Paid, then lost", true));
        batch.record(jobs.at(1), ended(true));
        batch.record(jobs.at(2), ended(false));
    }
    CHECK(start(BatchStart::Resume).due().empty());
    CHECK(start(BatchStart::RetryFailed).due() == Indices{2});
    CHECK(start(BatchStart::RetryFailed, false).due() == Indices{0, 2});
    CHECK(split(read_file(path), "\n").size() == 1);
    const Batch later = start(BatchStart::Resume);
    CHECK(later.job(0).may_have_acted);
    CHECK_FALSE(later.job(2).may_have_acted);
}

TEST_CASE_FIXTURE(Results, "of the failures after acting, only one that a model has declared is known") {
    const auto is_retried = [&](std::string_view reason, std::string_view model) {
        const Json line{
            {"id", "a"}, {"success", false}, {"possiblyActed", true}, {"stopReason", reason}, {"model", model}};
        write_atomically(path, to_text(line) + '\n');
        const Batch batch = start(BatchStart::RetryFailed);
        return batch.due().size() == 3 && !batch.job(0).may_have_acted;
    };
    for (const char* reason : {"loop", "max_steps", "max_failures", "budget", "timeout", "error"})
        CHECK_FALSE(is_retried(reason, "openai/any"));
    CHECK_FALSE(is_retried("fail", "none"));
    CHECK(is_retried("fail", "openai/any"));

    // That holds at a later start too, and the mark is not lost.
    Batch later = start(BatchStart::Resume);
    CHECK_FALSE(later.job(0).may_have_acted);
    later.record(jobs.at(0), ended(true));
    CHECK(later.tally().possibly_acted == 1);
}

TEST_CASE_FIXTURE(Results, "notes without fingerprints still tell which jobs may have acted") {
    write_atomically(path, "");
    write_atomically(folder.path() / "out.jsonl.pending",
                     "\n{\"version\":1}\n{\"started\":\"a\"}\n{\"started\":\"b\"}\n{\"ended\":\"a\"}\n");
    const Batch batch = start(BatchStart::Resume);
    CHECK_FALSE(batch.job(0).may_have_acted);
    CHECK(batch.job(1).may_have_acted);
}

TEST_CASE_FIXTURE(Results, "an edited job file is resumed only if no job takes the place of another") {
    {
        const JobFile first("item\nTae\nMug\nPot\nCup\n", "jobs.csv", {.task = "Buy {item}"}, Log());
        Batch batch(first, {.results = path}, nullptr, Log());
        batch.record(first.at(0), ended(false));
        batch.record(first.at(1), ended(true));
        batch.mark_started({first.at(2)});
    }
    const std::string before = read_file(path);
    CHECK_FAILS(due_of("item\nBowl\nTae\nMug\nPot\nCup\n", BatchStart::Resume), "has other values now");
    CHECK_FAILS(due_of("item\nTae\nMug\nCup\nPot\n", BatchStart::Resume), "job \"3\" has other values now");
    CHECK_FAILS(due_of("item\nMug\n", BatchStart::RetryFailed), "job \"2\" has become job 1");
    CHECK(read_file(path) == before);

    CHECK(due_of("note,item\n,Tae\nsent,Mug\n,Pot\n,Jar\n,Mug\n", BatchStart::Resume, "Order {item}") ==
          Indices{2, 3, 4});
    CHECK(due_of("item\nTea\nMug\nPot\n", BatchStart::RetryFailed) == Indices{0, 2});
}

TEST_CASE_FIXTURE(Results, "the table is in the jobs' order, and holds no formula") {
    Batch batch = start(BatchStart::Fresh);
    batch.record(jobs.at(2), ended(true, {{"price", -5}, {"name", " @SUM(A1)"}}));
    batch.record(jobs.at(0), ended(false, "=1+\"1\""));
    const auto rows = split(results_table(batch.results(), jobs), "\r\n");
    REQUIRE(rows.size() == 3);
    CHECK(rows[0].starts_with("\uFEFF\"id\",\"success\",\"result\",\"result.price\",\"result.name\","));
    CHECK(rows[1].starts_with(R"("a",false,"'=1+""1""",,,)"));
    CHECK(contains(rows[2], R"-(,-5,"' @SUM(A1)",)-"));
}

TEST_CASE_FIXTURE(Results, "the table tells how each job was done, and ends with the job file's own columns") {
    const JobFile rows("item,success,note\nTea,soon,=2\n", "jobs.csv", {.task = "Buy {item}"}, Log());
    Batch batch(rows, {.results = path}, nullptr, Log());
    batch.record(rows.at(0), {.result = {{"success", true}, {"doneBy", "mend"}, {"warnings", {"Cut", "Slow"}}}});
    const auto lines = split(results_table(batch.results(), rows), "\r");
    CHECK(lines.at(0).ends_with(R"("doneBy","warnings","item","input.success","note")"));
    CHECK(lines.at(1).ends_with("\"mend\",\"Cut\nSlow\",\"Tea\",\"soon\",\"'=2\""));
    CHECK(batch.tally().done_by.at("mend") == 1);
    CHECK(batch.tally().warned == 1);
}

TEST_CASE_FIXTURE(Results, "a limit takes the first jobs that are due, and leaves the lines of the others") {
    {
        Batch batch = start(BatchStart::Fresh);
        for (std::size_t index = 0; index < 3; ++index) batch.record(jobs.at(index), ended(index == 0));
    }
    {
        const Batch trial(jobs, {.results = path, .start = BatchStart::RetryFailed, .limit = 1}, nullptr, Log());
        CHECK(trial.due() == Indices{1});
        CHECK(trial.tally().failed == 1);
    }
    CHECK(start(BatchStart::Resume).due() == Indices{1});
}

TEST_CASE_FIXTURE(Results, "a limit does not drop the jobs that are in a queue already") {
    const BatchSettings settings{.results = path, .start = BatchStart::Resume, .uses_queue = true, .limit = 1};
    {
        Batch batch(jobs, settings, nullptr, Log());
        std::ignore = batch.name_in_queue("jobs");
        batch.mark_started({jobs.at(1), jobs.at(2)});
    }
    CHECK(Batch(jobs, settings, nullptr, Log()).due() == Indices{1, 2});
}

TEST_CASE("a shard counts from 0") {
    CHECK(Shard::parse("2/3").has(5));
    CHECK_FALSE(Shard::parse("2/3").has(6));
    for (const char* text : {"3/3", "0/0", "-1/3", "1", "1/", "a/b", "1/2/3"}) CHECK_FAILS(Shard::parse(text), "I/N");
}

}  // namespace browser_agent
