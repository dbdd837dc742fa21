#include <doctest/doctest.h>

#include <atomic>

#include "tests/agent/code_mode/scripting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Scripting, "a navigation gives its server the time that the program asks for, and only that one") {
    open("Front");
    const auto tab = driver().context().current(progress);
    const auto limit = [&] { return tab->loading().navigation_limit; };
    std::atomic<Duration> limit_meanwhile = 0ms;
    site.route("/next", [&](const Request&) {
        limit_meanwhile = limit();
        return Response{"Next"};
    });
    CHECK(value_of("await tab.goto('" + site.url("/next") + "', {timeoutMs: 120000}); return 1") == "1");
    CHECK(limit_meanwhile.load() > usual_navigation_limit);
    CHECK(limit() == usual_navigation_limit);
}

}  // namespace browser_agent::testing
