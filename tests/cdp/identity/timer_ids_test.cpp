// Settling under stealth, where no hook tells how long a timer is.
#include <doctest/doctest.h>

#include "cdp/settle/timer_scripts.h"
#include "cdp/targets/page_target.h"
#include "cdp/world.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {

// How timers are followed is the context's choice, so the plain browser will do.
struct WithoutHooks : Browsing {
    WithoutHooks() { options.identity.stealth = true; }
};

TEST_CASE_FIXTURE(WithoutHooks, "without hooks, an action is still followed by the timers that it started") {
    site.page("/slow", "", 100ms);
    for (const std::string handler :
         {"setTimeout(show, 400)", "setTimeout(() => setTimeout(show, 300), 300)",
          "fetch('/slow').then((r) => r.text()).then(() => setTimeout(show, 200))",
          "{ let n = 0; (function step() { ++n < 4 ? requestAnimationFrame(step) : show() })() }"}) {
        INFO(handler);
        open("<script>const show = () => document.body.append('Arrived')</script><button onclick=\"" + handler +
             "\">Go</button>");
        click("Go");
        CHECK(shows("Arrived"));
    }
}

TEST_CASE_FIXTURE(WithoutHooks, "without hooks, our own timers are not taken for the page's") {
    open("<button>Idle</button>");
    const auto tab = driver().context().current(progress);
    const World quiet(tab, tab->main_frame(), quiet_script(), progress);
    const auto busy_ms = [&] { return number_at(quiet.call("check", {}, progress), "busyMs"); };
    quiet.call("begin", {}, progress);
    CHECK(busy_ms() == 0);
    CHECK(busy_ms() == 0);
    tab->target().call("Runtime.evaluate", {{"expression", "setTimeout(() => {}, 100)"}}, progress);
    CHECK(busy_ms() > 0);
}

}  // namespace browser_agent::testing
