#include "agent/loop/patience.h"

#include <doctest/doctest.h>

#include "agent/actions/handlers/pointer.h"
#include "agent/actions/handlers/search.h"

namespace browser_agent {
namespace {

struct Waiter {
    Waiter() { patience.observed(page, false, start); }

    [[nodiscard]] bool is_excused(Duration after, int wait_ms = 5000) const {
        return patience.excuses(std::vector<Action>{WaitAction{.ms = wait_ms}}, page, start + after);
    }

    Clock::time_point start = Clock::now();
    Observation page;
    Patience patience;
};

}  // namespace

TEST_CASE_FIXTURE(Waiter, "waiting is excused while work is under way, but not for ever, and acting never is") {
    CHECK_FALSE(is_excused(1s));
    page.under_way.is_marked_busy = true;
    CHECK(is_excused(4min, 100));
    CHECK_FALSE(is_excused(6min));
    CHECK_FALSE(patience.excuses(std::vector<Action>{ClickAction{}, WaitAction{}}, page, start));
}

TEST_CASE_FIXTURE(Waiter, "without signs of work, long waits are excused for a while after input that had an effect") {
    page.is_unchanged = true;
    patience.observed(page, true, start);
    CHECK_FALSE(is_excused(1s));
    page.is_unchanged = false;
    patience.observed(page, true, start);
    CHECK(is_excused(40s));
    CHECK_FALSE(is_excused(1s, 100));
    CHECK_FALSE(is_excused(50s));
}

}  // namespace browser_agent
