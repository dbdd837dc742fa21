#include <doctest/doctest.h>

#include "agent/batch/batch.h"
#include "agent/batch/results_table.h"
#include "base/environment.h"
#include "base/scratch_directory.h"
#include "tests/base/failure.h"

namespace browser_agent {
namespace {

using Indices = std::vector<std::size_t>;

JobReport ended(bool success, const Json& result = "Said", bool may_have_acted = false) {
    return {.result = {{"success", success}, {"result", result}}, .may_have_acted = may_have_acted};
}

struct Results {
    Batch start(BatchStart how, bool at_most_once = false) const {
        return {jobs, {.results = path, .start = how, .at_most_once = at_most_once}, nullptr, Log()};
    }

    ScratchDirectory folder{Environment::of_this_process().temporary_directory()};
    fs::path path = folder.path() / "out.jsonl";
    JobFile jobs{"id,task\na,One\nb,Two\nc,Three\n", "jobs.csv", {}, Log()};
};

}  // namespace

TEST_CASE_FIXTURE(Results, "resuming drops a torn last line, wherever it was cut") {
    {
        Batch batch = start(BatchStart::Fresh);
        batch.record("a", ended(true));
        batch.record("b", ended(true, "Café"));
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
        batch.mark_started({"a", "b", "c"});
        batch.record("a", ended(true));
        batch.record("c", JobReport());
    }
    {
        Batch batch = start(BatchStart::Resume);
        CHECK(batch.due() == Indices{1, 2});
        CHECK(batch.job(1).may_have_acted);
        CHECK_FALSE(batch.job(2).may_have_acted);
        batch.record("b", ended(true));
    }
    CHECK_FALSE(fs::exists(folder.path() / "out.jsonl.pending"));
}

TEST_CASE_FIXTURE(Results, "retrying takes out the failed lines, and remembers which may have acted") {
    {
        Batch batch = start(BatchStart::Fresh);
        batch.record("a", ended(false, "Paid, then lost", true));
        batch.record("b", ended(true));
        batch.record("c", ended(false));
    }
    CHECK(start(BatchStart::Resume).due().empty());
    CHECK(start(BatchStart::RetryFailed, true).due() == Indices{2});
    CHECK(start(BatchStart::RetryFailed).due() == Indices{0, 2});
    CHECK(split(read_file(path), "\n").size() == 1);
    const Batch later = start(BatchStart::Resume);
    CHECK(later.job(0).may_have_acted);
    CHECK_FALSE(later.job(2).may_have_acted);
}

TEST_CASE_FIXTURE(Results, "the table is in the jobs' order, and holds no formula") {
    Batch batch = start(BatchStart::Fresh);
    batch.record("c", ended(true, {{"price", -5}, {"name", " @SUM(A1)"}}));
    batch.record("a", ended(false, "=1+\"1\""));
    const auto rows = split(results_table(batch.results(), jobs), "\r\n");
    REQUIRE(rows.size() == 3);
    CHECK(rows[0].starts_with("\uFEFF\"id\",\"success\",\"result\",\"result.price\",\"result.name\","));
    CHECK(rows[1].starts_with(R"("a",false,"'=1+""1""",,,)"));
    CHECK(contains(rows[2], R"-(,-5,"' @SUM(A1)",)-"));
}

TEST_CASE("a shard counts from 0") {
    CHECK(Shard::parse("2/3").has(5));
    CHECK_FALSE(Shard::parse("2/3").has(6));
    for (const char* text : {"3/3", "0/0", "-1/3", "1", "1/", "a/b", "1/2/3"}) CHECK_FAILS(Shard::parse(text), "I/N");
}

}  // namespace browser_agent
