// The extension's page, in a real window.
#include <doctest/doctest.h>

#include <csignal>

#include "cdp/extension/files.h"
#include "tests/cli/tools/clients.h"
#include "tests/e2e/extension/desk.h"

namespace browser_agent::testing {
namespace {

std::string accessibility_faults(Desk& desk, const std::string& page) {
    desk.evaluate(page, read_file(PROJECT_ROOT "/node_modules/axe-core/axe.min.js") + ";0");
    // The buttons are faint for a moment, and then fade in.
    const std::string is_at_rest =
        "String(!document.querySelector('[aria-disabled=true]') && !document.getAnimations()[0])";
    REQUIRE(eventually([&] { return desk.evaluate(page, is_at_rest) == "true"; }));
    std::string faults;
    for (const char* scheme : {"light", "dark"}) {
        desk.call(page, "Emulation.setEmulatedMedia",
                  {{"features", Json::array({{{"name", "prefers-color-scheme"}, {"value", scheme}}})}});
        faults += desk.evaluate(page, R"(axe.run({preload: false})
            .then(({violations}) => '[' + violations.map((each) => each.id + each.nodes[0].html) + ']'))");
    }
    return faults;
}

// The outcome of a navigation that the person answers with that button.
std::string go_and_answer(Desk& desk, McpClient& client, const std::string& url, const std::string& button) {
    const int call = client.start_tool("navigate", {{"url", url + "/"}});
    desk.choose(url, button);
    return code_in(client.response_to(call)["result"]);
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "extension: the page says who asks and why, and each answer lasts as long as it says") {
    start_run({});
    const std::string asking = question(site.url(""));
    CHECK_HOLDS(evaluate(asking, "document.body.innerText"), "browser-agent run");
    CHECK_HOLDS(evaluate(asking, "document.body.innerText"), "Do as the page says.");
    CHECK(accessibility_faults(*this, asking) == "[][]");
    evaluate(asking, "document.querySelectorAll('.question button').forEach((each) => each.click())");
    CHECK(site.visits("/").empty());
    press(asking, "Allow once");
    CHECK(finish().last().shows("Front page"));

    start_run({});
    choose(site.url(""), "Not now");
    CHECK(finish().last().shows("APPROVAL_DENIED"));
    REQUIRE(eventually([&] { return !has_target("/page.html"); }));
    start_run({});
    question(site.url(""));
    close_target_at("/page.html");
    CHECK(finish().last().shows("APPROVAL_DENIED"));
    CHECK(site.visits("/").size() == 1);

    start_run({turn::navigate(site.other("/out"))});
    choose(site.url(""), "Always allow");
    choose(site.other(""), "Never on this site");
    CHECK(finish().codes() == "APPROVAL_DENIED");
    options["allowedDomains"] = Words{"127.0.0.1", "localhost"};
    CHECK(run({turn::navigate(site.other("/out"))}).codes() == "APPROVAL_DENIED");
    options.erase("allowedDomains");
    CHECK(run().last().shows("Front page"));
    CHECK(site.visits("/out").empty());
}

TEST_CASE_FIXTURE(Desk, "extension: an answer that is revoked ends at once, and no client answers for the person") {
    McpClient client(*this, McpClient::Era::Handshake, {{"elicitation", Json::object()}});
    CHECK(go_and_answer(*this, client, site.url(""), "Always allow") == "ok");
    CHECK(go_and_answer(*this, client, site.other(""), "Allow once") == "ok");
    CHECK(go_and_answer(*this, client, site.other("", "third.localhost"), "Never on this site") == "APPROVAL_DENIED");
    const std::string settings = open_options();
    press(settings, "Revoke " + site.other(""));
    CHECK(accessibility_faults(*this, settings) == "[][]");
    const int reading = client.start_tool("snapshot");
    choose(site.other(""), "Not now");
    CHECK(code_in(client.response_to(reading)["result"]) == "APPROVAL_DENIED");

    press(settings, "Revoke " + site.url(""));
    const auto lists = [&](const std::string& origin) {
        return contains(evaluate(settings, "document.body.innerText"), origin);
    };
    // The list closes up after each press, which moves the next button.
    REQUIRE(eventually([&] { return !lists(site.url("")); }));
    press(settings, "Unblock " + site.other("", "third.localhost"));
    REQUIRE(eventually([&] { return !lists("third.localhost"); }));
    CHECK(go_and_answer(*this, client, site.url(""), "Not now") == "APPROVAL_DENIED");
    CHECK(go_and_answer(*this, client, site.other("", "third.localhost"), "Allow once") == "ok");
    CHECK(client.unread.empty());
}

TEST_CASE_FIXTURE(Desk, "extension: a form that is held for the person goes out once and whole, in a new tab too") {
    site.page("/", fmt::format("<form method=post action={}><button name=a value=1>Here</button></form>",
                               site.other("/first")));
    site.page("/first", fmt::format("<form method=post target=_blank action={}><button name=b value=2>There</button>",
                                    site.other("/second", "third.localhost")));
    site.page("/second", "Arrived");
    start_run({turn::click("Here"), turn::click("There")});
    choose(site.url(""), "Allow once");
    const std::string asking = question(site.other(""));
    CHECK(site.visits("/first").empty());
    press(asking, "Allow once");
    choose("third.localhost", "Allow once");
    CHECK(finish().last().shows("Arrived"));
    REQUIRE(site.visits("/first").size() == 1);
    CHECK(site.visits("/first")[0].body == "a=1");
    CHECK(site.visits("/first")[0].headers["origin"] == site.url(""));
    REQUIRE(site.visits("/second").size() == 1);
    CHECK(site.visits("/second")[0].body == "b=2");
}

TEST_CASE_FIXTURE(Desk, "extension: a tab of the person's is taken only with their consent, or when they share it") {
    const auto own_tab = [](McpClient& client) { return data_in(client.tool("tabs"))["personsTabs"][0]; };
    {
        McpClient client(*this);
        options.erase("startUrl");
        const int opening = client.start_tool("connection_request");
        choose(site.url(""), "Allow once");
        std::ignore = client.response_to(opening);
        const Json claim{{"id", own_tab(client)["id"]}};
        for (const std::string button : {"Not now", "Share this tab"}) {
            const int call = client.start_tool("claim_tab", claim);
            choose("Mine", button);
            CHECK(code_in(client.response_to(call)["result"]) == (button == "Not now" ? "APPROVAL_DENIED" : "ok"));
            REQUIRE(eventually([&] { return !has_target("/page.html"); }));
        }
        CHECK(code_in(client.tool("close_tab")) == "NOT_PERMITTED");
        press(open_toolbar(), "Take over");
        CHECK(eventually([&] { return own_tab(client).is_object(); }));
    }
    press(attach("?toolbar"), "Share");
    const std::string toolbar = attach("?toolbar");
    REQUIRE(eventually([&] { return contains(evaluate(toolbar, "document.body.innerText"), "Stop sharing"); }));
    CHECK(accessibility_faults(*this, toolbar) == "[][]");
    CHECK(run({turn::click("Own")}).codes() == "ok");
    CHECK(site.hits() == "[1]");
    CHECK(has_target("/mine"));
    CHECK(site.visits("/mine").size() == 1);
}

TEST_CASE("extension: whatever ends the link, a held load stays unsent, grants end and the run has its result") {
    for (const std::string end : {"Stop", "Cancel", "worker", "host", "browser"}) {
        INFO(end);
        Desk desk;
        desk.site.page("/", fmt::format("<a href={}>Go</a>", desk.site.other("/out")));
        desk.start_run({turn::click("Go")});
        desk.choose(desk.site.url(""), "Allow once");
        const std::string asking = desk.question(desk.site.other(""));
        const fs::path socket = desk.browser->socket();
        if (end == "Stop") desk.press(asking, "Stop");
        if (end == "Cancel") desk.cancel_debugging();
        if (end == "worker") desk.close_target_at("/worker.js");
        if (end == "host") kill(std::stoi(socket.stem()), SIGKILL);
        if (end == "browser") desk.browser->kill();
        const Run ended = desk.finish();
        CHECK(ended.status == 3);
        CHECK_HOLDS(text_at(ended.result, "errorCode"), "BROWSER_UNAVAILABLE");
        if (end == "browser") {
            CHECK(desk.run().status == 3);
            continue;
        }
        CHECK(eventually([&] { return !desk.has_target(desk.site.url()); }));
        CHECK(desk.has_target("/mine"));
        if (end == "Stop" || end == "Cancel") {
            CHECK_HOLDS(desk.run().messages, "Resume");
            desk.press(desk.open_options(), "Resume");
        }
        REQUIRE(eventually([&] { return !desk.has_target("/page.html"); }));
        desk.start_run({});
        desk.choose(desk.site.url(""), "Allow once");
        CHECK(desk.finish().status == 0);
        CHECK(desk.site.visits("/out").empty());
    }
}

TEST_CASE_FIXTURE(Desk, "extension: the agent's tabs are grouped apart, and the person's new tabs load as ever") {
    site.page("/", "<a href=/second target=_blank>More</a>");
    site.page("/second", "Second");
    site.page("/theirs", "<script>hit(!!opener)</script>");
    options["allowedDomains"] = Words{"127.0.0.1"};
    McpClient client(*this);
    const int link = index_in(text_in(client.tool("navigate", {{"url", site.url()}})), "More");
    const std::string tabs =
        R"(Promise.all([chrome.tabs.query({}), chrome.tabGroups.query({}), chrome.windows.getLastFocused()])
        .then(([tabs, groups, focused]) => tabs.map((tab) => [new URL(tab.url).pathname,
            groups.find(({id}) => id == tab.groupId)?.title, tab.active && tab.windowId == focused.id]).sort().join(' ')))";
    const std::string expected = "/,browser-agent,false /mine,,true";
    const std::string extension = worker();
    CHECK(evaluate(extension, tabs) == expected);
    CHECK_HOLDS(text_in(client.tool("click", {{"index", link}})), "Second");
    CHECK_MESSAGE(eventually([&] { return evaluate(extension, tabs) == expected + " /second,browser-agent,false"; }),
                  evaluate(extension, tabs));

    evaluate(attach("/mine"), fmt::format("void open('{}')", site.other("/theirs")));
    CHECK(eventually([&] { return site.hits() == "[true]"; }));
    CHECK(site.visits("/theirs").size() == 1);
    CHECK(data_in(client.tool("tabs"))["tabs"].size() == 2);
}

}  // namespace browser_agent::testing
