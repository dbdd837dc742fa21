#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "a page that opens tabs in a loop is ended, and its tab can be used again") {
    open("<p>Start");
    Context& context = driver().context();
    const auto tab = context.current(progress);
    std::ignore = tab->send("Runtime.evaluate", {{"expression", "setTimeout(() => { for (;;) open('') })"}});
    REQUIRE(context.connection().wait(progress, [&] { return tab->locked_state().crashed; }));
    CHECK(context.current(progress) == tab);
    CHECK(context.tabs().size() <= 2);  // It may have opened one more as it was ended.
    CHECK(driver().take_notices().at(0) == "Tab 1 opened tabs without end, so its page was ended.");

    site.page("/next", "<button onclick=hit(1)>Next</button>");
    CHECK(code_of(perform("navigate", {{"url", site.url("/next")}})) == "ok");
    click("Next");
    CHECK(site.hits() == "[1]");
}

}  // namespace browser_agent::testing
