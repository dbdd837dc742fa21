#include <doctest/doctest.h>

#include <stop_token>
#include <thread>

#include "cdp/identity/emulation.h"
#include "cdp/network/tab_guard.h"
#include "cdp/targets/page_target.h"
#include "tests/e2e/logins/persons_browser.h"
#include "tests/support/browsing.h"
#include "vision/capture/masks.h"

namespace browser_agent::testing {
namespace {

TEST_CASE("attached: our tab has the person's logins and our viewport, and their tab notices nothing") {
    Site site;
    const PersonsBrowser person(site, R"(<script>document.cookie = 'sid=theirs';
        onpagehide = document.onvisibilitychange = (event) => hit(event.type);
        const scale = devicePixelRatio;
        onresize = () => devicePixelRatio == scale || hit('emulated');
        </script>)");
    {
        Browsing b;
        b.options.cdp_url = person.url();
        b.open(
            R"html(<body style="height:4000px"><button style="position:fixed;left:1200px;top:680px;width:40px;height:20px"
            onclick="hit([document.cookie, innerWidth, innerHeight])">Go</button>
            <a href=/next>Next</a><iframe srcdoc="<button>Framed</button>"></iframe>)html");
        b.site.page("/next", "Further");
        CHECK(b.browser().capabilities().belongs_to_person);
        CHECK_FALSE(b.browser().process_id());
        CHECK(code_of(b.act({{"action", "click"}, {"x", 1220}, {"y", 690}})) == "ok");
        CHECK(eventually([&] { return b.site.hits() == R"([["sid=theirs",1280,720]])"; }));
        CHECK(Bitmap::decode(b.driver().screenshot(PictureFormat::Png, b.progress).value()).size() == Size{1280, 720});

        // The page comes back from the back-forward cache, which our own browser has off.
        b.click("Next");
        CHECK(code_of(b.act({{"action", "back"}})) == "ok");
        CHECK(eventually([&] {
            b.observe();
            return b.shows("Framed");
        }));

        b.site.file("/report.csv", {"a,b", 200, {{"Content-Type", "text/csv"}}});
        b.go_to(b.site.url("/report.csv"));
        REQUIRE(eventually([&] { return b.driver().downloads().size() == 1; }));
        CHECK(read_file(b.driver().downloads()[0]) == "a,b");
        CHECK(fs::exists(person.downloads() / "report.csv"));
        CHECK(site.hits() == "[]");
    }
    CHECK(eventually([&] { return person.titles() == "Mine"; }));
}

TEST_CASE("attached: the domain lists bind our tabs, frames, workers and popups, and not the person's") {
    Site site;
    const PersonsBrowser person(site, fmt::format(R"(<script>setInterval(async () => {{
        if ((await fetch('/signal')).ok && !window.told) window.told = new Image().src = '{}' }}, 100)</script>)",
                                                  site.other("/theirs")));
    Browsing b;
    b.options.cdp_url = person.url();
    b.options.domain_rules.prohibited = {DomainPattern::parse("localhost")};
    const std::string barred = b.site.other("/barred");
    b.site.file("/worker.js", {fmt::format("fetch('{}/worker').catch(() => postMessage(1))", barred),
                               200,
                               {{"Content-Type", "text/javascript"}}});
    b.site.page("/frame", fmt::format("<img src='{}/framed-image' onerror='hit(1)'>", barred));
    b.site.page("/popup", fmt::format("<img src='{}/popup-image' onerror='hit(1)'>", barred));
    b.open(fmt::format(R"(<a href="{0}/link">Here</a> <a href="{0}/popup" target=_blank>There</a>
        <a href=/popup target=_blank>Popup</a><iframe src="{0}/frame"></iframe><iframe src="{1}"></iframe>
        <script>new Worker('/worker.js').onmessage = () => hit(1)</script>)",
                       barred, b.site.other("/frame", "frame.localhost")));
    CHECK_HOLDS(output_text(b.click("Here")), "DOMAIN_BLOCKED");
    b.click("There");
    REQUIRE(eventually([&] { return b.driver().context().tabs().size() == 1; }));
    b.observe();
    CHECK(code_of(b.act("click", "Here", {{"modifiers", Json::array({"Control"})}})) == "NOT_PERMITTED");
    CHECK(code_of(b.act({{"action", "send_keys"}, {"keys", "Shift+Enter"}})) == "NOT_PERMITTED");
    b.click("Popup");
    CHECK(eventually([&] { return b.site.hits() == "[1,1,1]"; }));
    CHECK(eventually([&] { return b.driver().context().tabs().size() == 2; }));
    for (const std::string way : {"link", "popup", "popup-image", "frame", "framed-image", "worker"})
        CHECK_MESSAGE(b.site.visits("/barred/" + way).empty(), way);

    site.file("/signal", {"go"});
    CHECK(eventually([&] { return !site.visits("/theirs").empty(); }));
}

TEST_CASE("attached: the domain lists hold while a tab is closed, by an action or at the end") {
    Site site;
    const PersonsBrowser person(site);
    const std::string barred = site.other("/barred");
    const std::string farewell = fmt::format("<script>onpagehide = () => navigator.sendBeacon('{}')</script>", barred);
    site.page("/frame", farewell);
    site.file("/worker.js", {fmt::format("setInterval(() => fetch('{}').catch(() => {{}}), 20)", barred),
                             200,
                             {{"Content-Type", "text/javascript"}}});
    site.page("/", fmt::format(R"({}<iframe src="{}"></iframe><script>new Worker('/worker.js');
        onload = () => {{ hit(1); setInterval(() => location = '{}', 100) }}</script>)",
                               farewell, site.other("/frame", "frame.localhost"), barred));
    for (const bool by_action : {true, false}) {
        INFO(by_action);
        {
            Browsing b;
            b.options.cdp_url = person.url();
            b.options.domain_rules.prohibited = {DomainPattern::parse("localhost")};
            b.go_to(site.url());
            REQUIRE(eventually([&] { return site.hits() == (by_action ? "[1]" : "[1,1]"); }));
            if (by_action) CHECK(code_of(b.act({{"action", "close_tab"}})) == "ok");
        }
        CHECK(eventually([&] { return person.titles() == "Mine"; }));
        CHECK(site.visits("/barred").empty());
        CHECK(site.visits(TabGuard::dead_end).empty());
    }
}

TEST_CASE("attached: a guarded tab with unsaved work still asks before it closes") {
    Site site;
    const PersonsBrowser person(site);
    Browsing b;
    b.options.cdp_url = person.url();
    b.options.domain_rules.prohibited = {DomainPattern::parse("localhost")};
    b.open(fmt::format(R"(<button onclick='onbeforeunload = (event) => event.preventDefault()'>Edit</button>
        <script>onpagehide = () => navigator.sendBeacon('{}')</script>)",
                       site.other("/barred")));
    b.click("Edit");
    const auto tab = b.driver().context().tabs().front();
    for (const bool leaves : {false, true}) {
        CHECK_HOLDS(output_text(b.act({{"action", "close_tab"}})), "still open");
        CHECK(code_of(b.act({{"action", "dialog"}, {"accept", leaves}})) == "ok");
        CHECK(tab->target().with_state([](const TargetState& state) { return state.closed; }) == leaves);
    }
    CHECK(site.visits("/barred").empty());
    CHECK(b.site.visits(TabGuard::dead_end).empty());
}

TEST_CASE("attached: the domain lists hold for a script that is running as its tab is closed") {
    Site site;
    const PersonsBrowser person(site);
    site.page("/", "Busy");
    {
        Browsing b;
        b.options.cdp_url = person.url();
        b.options.domain_rules.prohibited = {DomainPattern::parse("localhost")};
        b.go_to(site.url());
        const std::string script = fmt::format(
            "hit(1); for (const end = Date.now() + 300; Date.now() < end;); navigator.sendBeacon('{0}'); "
            "location = '{0}'",
            site.other("/barred"));
        b.driver().context().current(b.progress)->target().send("Runtime.evaluate", {{"expression", script}});
        REQUIRE(eventually([&] { return site.hits() == "[1]"; }));
    }
    CHECK(eventually([&] { return person.titles() == "Mine"; }));
    CHECK(site.visits("/barred").empty());
}

TEST_CASE("attached: a tab that keeps getting new documents is closed at the end") {
    Site site;
    const PersonsBrowser person(site);
    site.page("/", "<script>location.reload()</script>");
    for (int round = 0; round < 5; ++round) {
        Browsing b;
        b.options.cdp_url = person.url();
        const std::size_t loads = site.visits("/").size();
        b.driver().context().current(b.progress)->target().send("Page.navigate", {{"url", site.url()}});
        REQUIRE(eventually([&] { return site.visits("/").size() > loads + 2; }));
    }
    CHECK(eventually([&] { return person.titles() == "Mine"; }));
}

TEST_CASE("attached: a person's tab is listed, can be claimed with its frames, and stays open like a kept one") {
    Site site;
    site.page("/inner", "<iframe srcdoc=\"<button onclick='parent.hit(2)'>Deep</button>\"></iframe>");
    const PersonsBrowser person(site, fmt::format("<button onclick='hit(1)'>Top</button><iframe src='{}' width=500 "
                                                  "height=300></iframe>",
                                                  site.other("/inner")));
    {
        Browsing b;
        b.options.cdp_url = "ws://127.0.0.1:" + person.port() + person.websocket_path();
        b.open("<script>document.title = 'Kept'</script>");
        Context& context = b.driver().context();
        context.keep_open(*context.current(b.progress));
        b.act({{"action", "navigate"}, {"url", b.site.url("/scratch")}, {"newTab", true}});

        const auto theirs = context.persons_tabs(b.progress);
        REQUIRE(theirs.size() == 1);
        CHECK(theirs[0].title == "Mine");
        CHECK_THROWS_WITH(context.claim("unknown", b.progress), "The person has no such tab.");
        CHECK(context.claim(theirs[0].id, b.progress)->url() == site.url("/mine"));
        CHECK(context.persons_tabs(b.progress).empty());
        b.observe();
        CHECK(code_of(b.click("Top")) == "ok");
        CHECK(code_of(b.click("Deep")) == "ok");
        CHECK(eventually([&] { return site.hits() == "[1,2]"; }));
    }
    CHECK(eventually([&] { return person.titles() == "Kept,Mine"; }));
    CHECK(site.visits("/mine").size() == 1);
}

TEST_CASE("attached: a resized tab still makes up for the zoom, and one that does not gives no masks") {
    Site site;
    const PersonsBrowser person(site);
    Browsing b;
    b.options.cdp_url = person.url();
    b.open("<input autocomplete=cc-number>");
    const auto tab = b.driver().context().current(b.progress);
    const auto comes_to_have_width = [&](int width) {
        const Json question{{"expression", "innerWidth"}};
        return eventually(
            [&] { return tab->target().call("Runtime.evaluate", question, b.progress)["result"]["value"] == width; });
    };
    const Redactor redactor;
    tab->resize({900, 600}, b.progress);
    CHECK(comes_to_have_width(900));
    CHECK(find_masks(tab, redactor, b.progress).has_value());

    tab->target().call("Emulation.setDeviceMetricsOverride", device_metrics({900, 600}, 1, 1), b.progress);
    REQUIRE(comes_to_have_width(600));
    CHECK_FALSE(find_masks(tab, redactor, b.progress).has_value());
    CHECK_THROWS_WITH(MaskWatch(tab, redactor, b.progress), "The page does not have the size of the viewport.");
}

TEST_CASE("attached: a load that is cancelled is stopped, so that the tab answers again") {
    Site site;
    const PersonsBrowser person(site);
    Browsing b;
    b.options.cdp_url = person.url();
    b.site.page("/slow", "Late", 120s);
    b.open("Still here");
    const auto tab = b.driver().context().current(b.progress);
    const auto is_loading = [&] { return tab->loading().is_navigating; };
    std::stop_source cancel;
    const std::jthread canceller([&] {
        std::ignore = eventually(is_loading);
        cancel.request_stop();
    });
    const Json slow{{"action", "navigate"}, {"url", b.site.url("/slow")}};
    CHECK(code_of(b.dispatch(slow, Progress(60s, cancel.get_token()))) == "INTERRUPTED");
    REQUIRE(eventually([&] { return !is_loading(); }));
    b.observe();
    CHECK(b.shows("Still here"));
}

}  // namespace
}  // namespace browser_agent::testing
