#include "agent/batch/browser_pool.h"

#include <doctest/doctest.h>

#include <csignal>

#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

struct Pooled {
    Options options;
    Environment environment = Environment::of_this_process();
    Progress progress{2min};
};

}  // namespace

TEST_CASE_FIXTURE(Pooled, "jobs share a browser up to its limit, and a dead one is replaced") {
    BrowserPool pool(options, environment, {.jobs_at_once = 2});
    const auto first = pool.borrow(progress);
    CHECK(pool.borrow(progress) == first);
    auto second = pool.borrow(progress);
    CHECK(second == first);
    const auto other = pool.borrow(progress);
    CHECK(other != first);

    second.reset();
    killpg(first->process_id().value(), SIGKILL);
    REQUIRE(eventually([&] { return !first->is_alive(); }));
    CHECK(pool.borrow(progress) == other);
}

TEST_CASE_FIXTURE(Pooled, "a browser that has grown or aged gets no more jobs, and ends with its last") {
    for (const BrowserLimits limits : {BrowserLimits{.bytes = 1 << 20}, BrowserLimits{.jobs_in_all = 1}}) {
        BrowserPool pool(options, environment, limits);
        auto worn = pool.borrow(progress);
        CHECK(pool.borrow(progress) != worn);
        CHECK(worn->is_alive());
        const std::weak_ptr watched = worn;
        worn.reset();
        CHECK(watched.expired());
    }
}

}  // namespace browser_agent::testing
