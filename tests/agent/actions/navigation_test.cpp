#include <string>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "back, forward and reload move through the history and say where it ends") {
    site.page("/b", "Second <a href=#part>Part</a>");
    open("First <a href=/b>On</a>");
    CHECK(failure_of(perform("back")) == "NAVIGATION_FAILED");
    click("On");
    click("Part");
    CHECK(told(perform("back")) == Contains("/b"));
    perform("back");
    CHECK(shows("First"));
    perform("forward");
    perform("forward");
    CHECK(failure_of(perform("forward")) == "NAVIGATION_FAILED");
    site.page("/b", "Changed");
    CHECK(told(perform("reload")) == Contains("Now on"));
    CHECK(shows("Changed"));
}

TEST_CASE_FIXTURE(Acting, "a page that does not load is an error") {
    site.redirect("/dead", "/dead");
    CHECK(code_of(perform("navigate", {{"url", site.url("/dead")}})) == "NAVIGATION_FAILED");
    CHECK(code_of(perform("reload")) == "NAVIGATION_FAILED");
}

TEST_CASE_FIXTURE(Acting, "a last load by the page that is left does not pass for the one that was asked for") {
    site.page("/wanted", "Wanted");
    site.page("/rival", "Rival");
    go_to(site.url("/wanted"));
    // The busy script keeps the next document waiting, so that its own load begins in the last moment.
    open(R"html(<script>onbeforeunload = () => void setTimeout(() => {
        onbeforeunload = null; for (const end = Date.now() + 500; Date.now() < end; ); location = '/rival' })</script>)html");
    SUBCASE("navigate loads again") {
        CHECK(code_of(perform("navigate", {{"url", site.url("/wanted")}})) == "ok");
        CHECK(shows("Wanted"));
    }
    SUBCASE("back fails unless it arrives") {
        const std::string code = code_of(perform("back"));
        CHECK((code == "NAVIGATION_FAILED" || (code == "ok" && shows("Wanted"))));
    }
}

TEST_CASE_FIXTURE(Acting, "a page that sends the tab on at once is loaded once") {
    site.page("/on", "<script>hit(1); location.replace('/end')</script>");
    site.page("/end", "End");
    open("Front");
    CHECK(code_of(perform("navigate", {{"url", site.url("/on")}})) == "ok");
    CHECK(shows("End"));
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "a tab that an action opens becomes current, and its opener does when it closes") {
    site.page("/b", "Second");
    open(R"html(First <a href=/b>Plain</a> <a href=/b target=_blank rel=noopener>Blank</a>
                <button onclick="window.open().document.write('Second')">Written</button>
                <button onclick="setTimeout(() => window.open('/b', 'w', 'width=300'), 100)">Late</button>)html");
    SUBCASE("noopener") {
        click("Blank");
    }
    SUBCASE("written by its opener") {
        click("Written");
    }
    SUBCASE("a late popup") {
        click("Late");
    }
    SUBCASE("Control held") {
        act("click", "Plain", {{"modifiers", {"Control"}}});
    }
    // It could paste what a person has selected.
    if (!browser().capabilities().belongs_to_person) {
        SUBCASE("the middle button") {
            act("click", "Plain", {{"button", "middle"}});
        }
    }
    SUBCASE("newTab") {
        perform("navigate", {{"url", site.url("/b")}, {"newTab", true}});
    }
    CHECK(shows("Second"));
    CHECK(told(perform("close_tab")) == Contains("Now in tab 1"));
    CHECK(shows("First"));
}

TEST_CASE_FIXTURE(Acting, "a popup that closes itself hands back to its opener") {
    site.page("/b", "<button onclick=window.close()>Allow</button>");
    open("First <button onclick=\"window.open('/b')\">Sign in</button>");
    click("Sign in");
    const Outcome outcome = click("Allow");
    CHECK(code_of(outcome) == "ok");
    CHECK(told(outcome) == Contains("Now in tab 1"));
}

TEST_CASE_FIXTURE(Acting, "indices belong to their tab, and work goes on after the last tab closes") {
    open("<button onclick=hit(1)>Go</button>");
    const int index = control("Go").index;
    perform("navigate", {{"url", site.url()}, {"newTab", true}});
    CHECK(told(perform("click", {{"index", index}})) == Contains("in tab 1"));
    CHECK(failure_of(perform("switch_tab", {{"tab", 9}})) == "NOT_FOUND");
    perform("close_tab", {{"tab", 1}});
    perform("close_tab");
    go_to(site.url());
    click("Go");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "dialogs come one after another, and block other actions meanwhile") {
    const std::string page =
        R"html(<button onclick="alert('Hi'); hit([confirm('Sure?'), prompt('Name?', 'Bo'), prompt('Age?')])">Go</button>)html";
    SUBCASE("in the page") {
        open(page);
    }
    SUBCASE("in a foreign frame") {
        open(foreign_frame(page));
    }
    const int index = control("Go").index;
    CHECK(told(click("Go")) == Contains("\"Hi\""));
    CHECK(failure_of(perform("click", {{"index", index}})) == "PAGE_CHANGED");
    CHECK(perform("dialog", {{"accept", false}}).ends_list);
    CHECK(shows("Name?"));
    perform("dialog", {{"accept", true}});
    perform("dialog", {{"accept", true}, {"text", "7"}});
    CHECK(site.hits() == R"([[false,"Bo","7"]])");
    CHECK(failure_of(perform("dialog", {{"accept", true}})) == "NOT_FOUND");
}

TEST_CASE_FIXTURE(Acting, "a page that asks before it is left is left only on a yes") {
    site.page("/b", "Elsewhere");
    go_to(site.url("/b"));
    Json leave;
    SUBCASE("navigate") {
        leave = {{"action", "navigate"}, {"url", site.url("/b")}};
    }
    SUBCASE("a link") {
        leave = {{"action", "click"}, {"description", "'Away'"}};
    }
    SUBCASE("back") {
        leave = {{"action", "back"}};
    }
    SUBCASE("close_tab") {
        perform("navigate", {{"url", site.url("/b")}, {"newTab", true}});
        leave = {{"action", "close_tab"}};
    }
    open("<input aria-label=Draft><a href=/b>Away</a><script>onbeforeunload = (e) => e.preventDefault()</script>");
    type("Draft", "unsaved");
    CHECK(told(act(leave)) == Contains("A dialog opened."));
    CHECK(code_of(perform("dialog", {{"accept", false}})) == "ok");
    CHECK(shows("unsaved"));
    act(leave);
    CHECK(code_of(perform("dialog", {{"accept", true}})) == "ok");
    CHECK(shows("Elsewhere"));
}

TEST_CASE_FIXTURE(Acting, "evaluate gives values, waits for promises and reports errors") {
    open("<script>var own = 7</script>");
    CHECK(evaluate("own * 6") == "42");
    CHECK(evaluate("({list: [1, 'two']})") == R"({"list":[1,"two"]})");
    CHECK(evaluate("new Promise((resolve) => setTimeout(resolve, 20, 'late'))") == "late");
    CHECK(evaluate("const x = await Promise.resolve(1); return x + 1") == "2");
    CHECK(evaluate("undefined") == "undefined");
    for (const char* code : {"missing()", "Promise.reject(new Error('no'))", "1 +"}) {
        CHECK(code_of(perform("evaluate", {{"code", code}})) == "SCRIPT_ERROR");
    }
}

}  // namespace browser_agent::testing
