#include <doctest/doctest.h>

#include "cdp/targets/browser_target.h"
#include "cdp/targets/page_target.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {
namespace {

// With a browser to itself, since a frozen process would hold up other tests.
struct Alone : Browsing {
    Alone() {
        options.browser_args = {"--mute-audio"};
        site.page("/next", "Alive");
    }

    void stop_scripts_early() { driver().context().current(progress)->target().set_script_limit(0s); }
};

}  // namespace

TEST_CASE_FIXTURE(Alone, "a script that never ends is stopped, and its page can be used again") {
    open("<button onclick='for (;;);'>Freeze</button><button onclick=hit(1)>Go</button>");
    stop_scripts_early();
    const Outcome outcome = click("Freeze");
    CHECK(code_of(outcome) == "TIMEOUT");
    CHECK(outcome.error->committed() == Committed::Unknown);
    CHECK(code_of(click("Go")) == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Alone, "a long script that ends is left to do so") {
    open(R"html(<button onclick="setTimeout(() => {
        for (const end = Date.now() + 10500; Date.now() < end;);
        document.body.append('Started');
    }, 600)">Start</button>)html");
    click("Start");
    CHECK(code_of(act({{"action", "wait"}, {"text", "Started"}})) == "ok");
}

TEST_CASE_FIXTURE(Alone, "a page that freezes again and again can be left") {
    open("<button onclick='for (let i = 0; i < 99; i++) setInterval(() => { for (;;); })'>Freeze</button>");
    stop_scripts_early();
    click("Freeze");
    CHECK(shows("The page cannot be read"));
    go_to(site.url("/next"));
    CHECK(shows("Alive"));
}

TEST_CASE_FIXTURE(Alone, "a frozen frame of another site does not spoil the page") {
    site.page("/advert", "<script>onmessage = () => setInterval(() => { for (;;); })</script>Advert");
    open("<button onclick=\"frames[0].postMessage(0, '*'); hit(1)\">Go</button><iframe src=" + site.other("/advert") +
         "></iframe>");
    CHECK(code_of(click("Go")) == "ok");
    CHECK(controls("Go").size() == 1);
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Alone, "a crashed tab says so, and can be reloaded or left") {
    open("Front");
    Connection& connection = browser().target().connection;
    const Json targets = connection.call(browser_session, "Target.getTargets", Json::object(), progress);
    const Json attached =
        connection.call(browser_session, "Target.attachToTarget",
                        {{"targetId", targets["targetInfos"][0]["targetId"]}, {"flatten", true}}, progress);
    connection.send(text_at(attached, "sessionId"), "Page.crash");
    while (!shows("crashed")) observe();
    CHECK(code_of(act({{"action", "send_keys"}, {"keys", "Enter"}})) == "PAGE_CHANGED");
    CHECK(code_of(act({{"action", "reload"}})) == "ok");
    CHECK(shows("Front"));
    go_to(site.url("/next"));
    CHECK(shows("Alive"));
}

TEST_CASE("contexts of one browser share no cookies or storage") {
    Browsing first;
    Browsing second;
    first.open(
        "<script>hit([document.cookie, localStorage.length]); document.cookie = 'a=1'; localStorage.a = 1</script>");
    second.go_to(first.site.url());
    first.act({{"action", "reload"}});
    CHECK(first.site.hits() == R"([["",0],["",0],["a=1",1]])");
}

}  // namespace browser_agent::testing
