// Pages that are too slow, too large or too insistent.
#include <doctest/doctest.h>

#include <string>

#include "cdp/settle/activity.h"
#include "tests/support/browsing.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

// With a browser to itself, since a process that is held up would hold up other tests.
struct Flooded : Browsing {
    Flooded() {
        options.browser_args = {"--mute-audio"};
        site.page("/next", "<button onclick=hit(1)>Go</button>");
    }
};

}  // namespace

TEST_CASE_FIXTURE(Flooded, "a page that keeps the browser at work past a script's time is not taken for frozen") {
    site.page("/slow", "", 11s);
    open(R"html(<button onclick="const request = new XMLHttpRequest(); request.open('GET', '/slow', false);
        request.send(); hit(1)">Work</button>)html");
    CHECK(code_of(click("Work")) == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Flooded, "a page that opens one dialog after another can be left") {
    open("<button onclick='for (;;) confirm(1)'>Ask</button>");
    click("Ask");
    REQUIRE(seen().dialog);
    CHECK(code_of(act({{"action", "navigate"}, {"url", site.url("/next")}})) == "ok");
    CHECK(code_of(click("Go")) == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE("pages that follow one another without input are given up on, until the next input") {
    Activity activity("main", "session");
    const auto commit = [&] { activity.apply({"session", "Page.frameNavigated", {{"frame", {{"id", "main"}}}}}); };
    for (int page = 0; page < 20; ++page) commit();
    CHECK_FALSE(activity.keeps_navigating());
    commit();
    CHECK(activity.keeps_navigating());
    activity.begin_input();
    CHECK_FALSE(activity.keeps_navigating());
}

TEST_CASE_FIXTURE(Flooded, "a server has the time that is set for navigations, in a new tab too") {
    site.page("/never", "", 1h);
    open("Front");
    driver().context().set_navigation_limit(3s);
    const Json action{{"action", "navigate"}, {"url", site.url("/never")}, {"newTab", true}};
    CHECK_HOLDS(outcome_text(dispatch(action, progress)), "within 3 s");
}

TEST_CASE_FIXTURE(Flooded, "what nests too deep to be read does not spoil the rest of the page") {
    open(R"(<button>Go</button><script>let inner = 'Deep';
        for (let n = 0; n < 2000; n++) { const box = document.createElement('div'); box.append(inner); inner = box }
        document.body.append(inner)</script>)");
    CHECK(controls("Go").size() == 1);
    CHECK_FALSE(shows("Deep"));
}

TEST_CASE_FIXTURE(Flooded, "a huge title, state or line of text is cut") {
    open(R"(<input><div style="white-space: nowrap"></div><script>
        document.title = $('input').placeholder = $('div').textContent = 'word '.repeat(30000)</script>)");
    CHECK(seen().title.size() == 2000);
    REQUIRE(seen().in_view.size() == 2);
    CHECK(text_at(seen().in_view[0].states, "placeholder").size() <= 5000);
    CHECK(seen().in_view[1].text.size() == 100'000);
}

}  // namespace browser_agent::testing
