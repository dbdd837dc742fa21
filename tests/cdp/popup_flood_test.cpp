#include "cdp/context/parts.h"
#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "a page that opens tabs in a loop is ended with its popups, and its tab can be used again") {
    open("<p>Start");
    Context& context = driver().context();
    const auto tab = context.current(progress);
    const auto bystander = context.open_tab(progress);
    context.switch_to(tab);
    std::ignore = driver().take_notices();

    context.parts().connection.locked([&] { context.parts().tab_list.follows_new_tabs = true; });
    tab->target().send("Runtime.evaluate", {{"expression", "setTimeout(() => { for (;;) open('') })"}});
    REQUIRE(context.parts().connection.wait(progress, [&] { return tab->target().locked_state().crashed; }));
    CHECK(context.current(progress) == tab);
    CHECK(context.tabs() == std::vector{tab, bystander});
    CHECK(driver().take_notices().at(0).starts_with("Tab 1 opened tabs without end"));

    site.page("/next", "<button onclick=\"hit(1); window.open('')\">Next</button>");
    CHECK(code_of(perform("navigate", {{"url", site.url("/next")}})) == "ok");
    CHECK(told(click("Next")) == Contains("opened."));
    CHECK(site.hits() == "[1]");
}

}  // namespace browser_agent::testing
