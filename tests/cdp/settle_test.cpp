#include "cdp/settle.h"

#include <doctest/doctest.h>

#include "cdp/settle/timer_scripts.h"
#include "cdp/targets/page_target.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {
namespace {

const std::string helpers = R"(<script>
const show = (text = "Arrived") => document.body.append(text);
const load = () => fetch("/slow").then((response) => response.text()).then(show);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
</script>)";

// What the timers of a page still need, by the settling script's own account, after a click on its corner.
double busy_ms_after_click(Browsing& browsing, const std::string& script) {
    browsing.site.page("/", "<body style='height:100px'><script>" + script + "</script>");
    Context context(browsing.browser(), browsing.options, browsing.folder.path(), nullptr, browsing.progress);
    const auto tab = context.current(browsing.progress);
    {
        Settler loading(context);
        loading.expect_input(tab, browsing.progress);
        tab->target().navigate("Page.navigate", {{"url", browsing.site.url()}}, browsing.progress);
        loading.wait(browsing.progress);
    }
    browsing.progress.pause(300ms);  // The page shows its habits while a model would think.
    const World quiet(tab, tab->main_frame(), quiet_script(), browsing.progress);
    quiet.call("begin", {}, browsing.progress);
    for (const char* type : {"mousePressed", "mouseReleased"}) {
        tab->target().call("Input.dispatchMouseEvent",
                           {{"type", type}, {"x", 20}, {"y", 20}, {"button", "left"}, {"clickCount", 1}},
                           browsing.progress);
    }
    return number_at(quiet.call("check", {}, browsing.progress), "busyMs");
}

}  // namespace

TEST_CASE("an action is followed by what it started") {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"a request", "load()"},
        {"an XMLHttpRequest",
         "{ const r = new XMLHttpRequest(); r.onload = () => show(); r.open('GET', '/slow'); r.send() }"},
        {"a timer", "setTimeout(show, 400)"},
        {"a debounce and its request", "setTimeout(load, 250)"},
        {"a request and then a timer", "fetch('/slow').then((r) => r.text()).then(() => setTimeout(show, 200))"},
        {"two requests in turn", "fetch('/slow?first').then((r) => r.text()).then(load)"},
        {"two sleeps", "sleep(100).then(() => sleep(100)).then(() => show())"},
        {"a late navigation", "setTimeout(() => location = '/slow', 200)"},
        {"a script", "document.head.append(Object.assign(document.createElement('script'), {src: '/late.js'}))"},
        {"a frame", "document.body.append(Object.assign(document.createElement('iframe'), {src: '/slow'}))"},
        {"a transition", "$('#drawer').style.left = 0"},
        {"an animation by an interval",
         "{ let n = 0; const id = setInterval(() => { if (++n == 8) { clearInterval(id); show() } }, 13) }"},
        {"an animation by frames",
         "{ let n = 0; (function step() { ++n < 8 ? requestAnimationFrame(step) : show() })() }"},
    };
    for (const auto& [name, handler] : cases) {
        INFO(std::string(name));
        Browsing browsing;
        browsing.site.file("/slow", {.body = "Arrived", .delay = 400ms});
        browsing.site.file("/late.js",
                           {.body = "show()", .headers = {{"Content-Type", "text/javascript"}}, .delay = 400ms});
        browsing.open(helpers + "<button onclick=\"" + handler + R"(">Go</button>
            <p id=drawer style="position:fixed; top:99px; left:-9000px; transition:left .4s step-end">Arrived</p>
            <script>(function tick() { document.title = Date.now(); setTimeout(tick, 40) })()</script>)");
        REQUIRE_FALSE(browsing.shows("Arrived"));
        CHECK(code_of(browsing.click("Go")) == "ok");
        CHECK(browsing.shows("Arrived"));
    }
}

TEST_CASE_FIXTURE(Browsing, "a server slower than the settling limit does not leave the old page in view") {
    site.page("/thanks", "Thank you", settle_limit + 700ms);
    open("<form action=/thanks><button>Send</button></form>");
    CHECK(click("Send").arrival.has_value());
    CHECK(shows("Thank you"));
}

TEST_CASE_FIXTURE(Browsing, "a page is seen once it has fetched its content") {
    site.file("/slow", {.body = "Arrived", .delay = 400ms});
    open(helpers + "<body><script>setTimeout(load, 50)</script>");
    CHECK(shows("Arrived"));
}

TEST_CASE_FIXTURE(Browsing, "a timer in a frame of another site is waited for") {
    site.page("/inner", helpers + "<button onclick='setTimeout(load, 200)'>Go</button>");
    site.file("/slow", {.body = "Arrived", .delay = 200ms});
    open("<iframe src=" + site.other("/inner") + "></iframe>");
    click("Go");
    CHECK(shows("Arrived"));
}

TEST_CASE("timers that an action did not start, or that are not short, are not waited for") {
    for (const char* script :
         {"setInterval(() => {}, 30)", "(function tick() { setTimeout(tick, 30) })()",
          "(function draw() { requestAnimationFrame(draw) })()", "onclick = () => setTimeout(() => {}, 5000)",
          "onclick = () => clearTimeout(setTimeout(() => {}, 500))",
          "onclick = () => document.body.animate({marginLeft: '9px'}, {duration: 300, iterations: Infinity})"}) {
        INFO(std::string(script));
        Browsing browsing;
        CHECK(busy_ms_after_click(browsing, script) == 0);
    }
    Browsing control;
    CHECK(busy_ms_after_click(control, "onclick = () => (function step() { setTimeout(step, 500) })()") > 0);
}

TEST_CASE_FIXTURE(Browsing, "a page whose picture never arrives can be used") {
    site.file("/never", {.delay = 1h});
    open("<button onclick=hit(1)>Go</button><img src=/never>");
    CHECK(code_of(click("Go")) == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Browsing, "the timer hooks look and work like the functions that they wrap") {
    open(R"html(<script>
        const source = (f) => Function.prototype.toString.call(f);
        hit([setTimeout, clearInterval, requestAnimationFrame, Function.prototype.toString].map(source));
        hit([setTimeout.name, setTimeout.length, source(() => 1)]);
        setTimeout((a, b) => hit(a + b), 0, 1, 2);
        setTimeout("hit('text')", {valueOf() { hit('converted'); return 0 }});
    </script>)html");
    CHECK(site.hits() ==
          R"([["function setTimeout() { [native code] }","function clearInterval() { [native code] }",)"
          R"("function requestAnimationFrame() { [native code] }","function toString() { [native code] }"],)"
          R"(["setTimeout",1,"() => 1"],"converted",3,"text"])");
}

TEST_CASE_FIXTURE(Browsing, "service workers are let run") {
    site.file("/worker.js", {.body = "// Nothing to do.", .headers = {{"Content-Type", "text/javascript"}}});
    open(R"html(<body><script>
        navigator.serviceWorker.register("/worker.js");
        navigator.serviceWorker.ready.then(() => document.body.append("Worked"));
    </script>)html");
    CHECK(code_of(act({{"action", "wait"}, {"text", "Worked"}})) == "ok");
}

TEST_CASE_FIXTURE(Browsing, "workers are let run") {
    open(R"html(<body><script>
        new Worker(URL.createObjectURL(new Blob(["postMessage('Worked')"]))).onmessage = (e) => document.body.append(e.data);
    </script>)html");
    CHECK(code_of(act({{"action", "wait"}, {"text", "Worked"}})) == "ok");
}

}  // namespace browser_agent::testing
