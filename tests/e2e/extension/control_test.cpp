// What stays the person's: their blocks, their tabs, their Stop, and their choice of browser.
#include <doctest/doctest.h>

#include "cdp/extension/link.h"
#include "tests/cli/tools/clients.h"
#include "tests/e2e/extension/desk.h"

namespace browser_agent::testing {
namespace {

// With the person's consent.
void claim_their_tab(Desk& desk, McpClient& client) {
    REQUIRE(code_in(client.tool("connection_request")) == "ok");
    const int call = client.start_tool("claim_tab", {{"id", data_in(client.tool("tabs"))["personsTabs"][0]["id"]}});
    desk.choose("Mine", "Share this tab");
    REQUIRE(code_in(client.response_to(call)["result"]) == "ok");
    REQUIRE(eventually([&] { return !desk.has_target("/page.html"); }));
}

// That of a browser with another folder, which finds the same installation.
Environment elsewhere(const Program& program) {
    Environment environment = program.environment;
    environment.variables["XDG_CONFIG_HOME"] = program.home() / ".config";
    environment.variables["HOME"] = program.home() / "second";
    make_directories(program.home() / "second");
    return environment;
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "extension: a site that the person has blocked gets no request from the agent's tabs") {
    const Site blocked;
    const std::string origin = blocked.other("", "third.localhost");
    const Words kinds{"/image", "/post", "/beacon", "/socket", "/named", "/redirect", "/worker", "/shared", "/service"};
    site.route("/via",
               [](const Request& asked) { return Response{.status = 302, .headers = {{"Location", asked.query}}}; });
    site.route("/fetcher.js", [](const Request& asked) {
        return Response{fmt::format("fetch('{}')", asked.query), 200, {{"Content-Type", "text/javascript"}}};
    });
    site.page("/", fmt::format(R"(<script>for (const base of ['{}', '{}']) {{
        new Image().src = base + '/image';
        fetch(base + '/post', {{method: 'POST', credentials: 'include', mode: 'no-cors'}});
        navigator.sendBeacon(base + '/beacon');
        new WebSocket(base + '/socket');
        new WebSocket(base.replace('//', '//ann:pw@') + '/named');
        fetch('/via?' + base + '/redirect', {{mode: 'no-cors'}});
        new Worker(window.URL.createObjectURL(new Blob([`fetch('${{base}}/worker')`])));
        new SharedWorker(`/fetcher.js?${{base}}/shared`);
        navigator.serviceWorker.register(`/fetcher.js?${{base}}/service`, {{scope: '/' + base.length}});
    }}</script>)",
                               origin, site.other("")));
    options["startUrl"] = origin;
    const Turn once_arrived = [&](const View&) {
        std::ignore = eventually(
            [&] { return std::ranges::none_of(kinds, [&](const auto& kind) { return site.visits(kind).empty(); }); });
        return turn::act("wait", {{"ms", 300}});
    };
    start_run({turn::navigate(site.url()), once_arrived});
    choose(origin, "Never on this site");
    choose(site.url(""), "Allow once");
    CHECK(finish().status == 0);
    for (const std::string& kind : kinds) {
        INFO(kind);
        CHECK_FALSE(site.visits(kind).empty());
        CHECK(blocked.visits(kind).empty());
    }

    options.erase("startUrl");
    options["allowedDomains"] = Words{"127.0.0.1"};
    McpClient client(*this);
    const std::string mine = attach("/mine");
    CHECK(code_in(client.tool("connection_request", {{"url", site.url("/mine")}})) == "ok");
    call(mine, "Page.navigate", {{"url", site.url()}});
    CHECK(eventually([&] { return !blocked.visits("/image").empty(); }));
}

TEST_CASE_FIXTURE(Desk, "extension: a shared tab's popups stay the person's, and Take over ends the grant") {
    site.page("/theirs", "Theirs");
    options.erase("startUrl");
    McpClient client(*this);
    claim_their_tab(*this, client);
    const std::size_t tabs = data_in(client.tool("tabs"))["tabs"].size();
    evaluate(attach("/mine"), fmt::format("void open('{}')", site.other("/theirs")));
    REQUIRE(eventually([&] { return data_in(client.tool("tabs"))["personsTabs"].size() == 1; }));
    CHECK(site.visits("/theirs").size() == 1);
    CHECK(data_in(client.tool("tabs"))["tabs"].size() == tabs);
    close_target_at("/theirs");

    const Json front_page{{"url", site.url()}, {"newTab", true}};
    CHECK(code_in(client.tool("navigate", front_page)) == "ok");
    press(open_toolbar(), "Take over");
    REQUIRE(eventually([&] { return contains(evaluate(attach("?toolbar"), "document.body.innerText"), "Only you"); }));
    const int again = client.start_tool("navigate", front_page);
    choose(site.url(""), "Not now");
    CHECK(code_in(client.response_to(again)["result"]) == "APPROVAL_DENIED");
    CHECK(site.visits("/").size() == 1);
}

TEST_CASE_FIXTURE(Desk, "a file or a page of the browser's own in a claimed tab's history is not read") {
    const std::string mine = attach("/mine");
    const auto visit_before = [&](const std::string& url) {
        for (const std::string& each : {url, site.url("/mine")}) {
            call(mine, "Page.navigate", {{"url", each}});
            REQUIRE(eventually([&] { return evaluate(mine, "document.readyState + location") == "complete" + each; }));
        }
    };
    const auto check_going_back = [](McpClient& client, const std::string& words) {
        CHECK_LACKS(text_in(client.tool("back")), words);
        CHECK(code_in(client.tool("snapshot")) == "NOT_PERMITTED");
        CHECK_HOLDS(text_in(client.tool("forward")), "Own");
        CHECK(client.leave() == 0);
    };
    options.erase("startUrl");
    visit_before("file://" + fs::path(write("note.html", "Private note")).string());
    McpClient through_extension(*this);
    claim_their_tab(*this, through_extension);
    check_going_back(through_extension, "Private note");

    options = {{"cdpUrl", "auto"}, {"userDataDir", browser->profile()}, {"allowedDomains", Words{"127.0.0.1"}}};
    visit_before("chrome://version/");
    McpClient attached(*this);
    attached.tool("connection_request");
    attached.tool("claim_tab", {{"id", data_in(attached.tool("tabs"))["personsTabs"][0]["id"]}});
    check_going_back(attached, "Revision");
}

TEST_CASE_FIXTURE(Desk, "extension: after Stop in the middle of an action, the person's copy button works") {
    const std::string mine = attach("/mine");
    evaluate(mine, fmt::format(R"js(document.body.innerHTML = `<a href={}>Go</a>
        <button onclick="getSelection().selectAllChildren(this); document.execCommand('copy')">Copy</button>`;
        document.oncopy = (event) => hit(event.isTrusted))js",
                               site.other("/out")));
    options.erase("startUrl");
    McpClient client(*this);
    claim_their_tab(*this, client);
    const std::string page = text_in(client.tool("snapshot"));
    client.tool("click", {{"index", index_in(page, "Copy")}});
    CHECK(site.hits() == "[false]");
    const int going = client.start_tool("click", {{"index", index_in(page, "Go")}});
    press(question(site.other("")), "Stop");
    CHECK(code_in(client.response_to(going)["result"]) == "BROWSER_UNAVAILABLE");
    // Until the extension has let go of the tab.
    const std::string extension = worker();
    REQUIRE(eventually([&] { return evaluate(extension, "chrome.storage.session.get()") == R"({"tabs":[]})"; }));
    // The extension lets no request out of that tab for a moment, so the page is asked.
    evaluate(mine, "document.oncopy = (event) => document.title = event.isTrusted");
    press(mine, "Copy");
    CHECK(evaluate(mine, "document.title") == "true");
}

TEST_CASE_FIXTURE(Desk, "extension: Stop leaves a marked tab open, and lasts across an upgrade") {
    site.page("/result", "Result");
    options["allowedDomains"] = Words{"127.0.0.1"};
    McpClient client(*this);
    client.tool("connection_request");
    client.tool("navigate", {{"url", site.url("/result")}, {"newTab", true}});
    CHECK(code_in(client.tool("mark_tab")) == "ok");
    press(open_options(), "Stop");
    const std::string extension = worker();
    REQUIRE(eventually([&] { return evaluate(extension, "chrome.storage.session.get()") == R"({"tabs":[]})"; }));
    CHECK(eventually([&] { return !has_target(site.url()); }));
    CHECK(has_target("/result"));

    const fs::path socket = browser->socket();
    Connection(reach_extension(environment, "", Progress(60s)))
        .call(browser_session, "Extension.reload", Json::object(), Progress(60s));
    REQUIRE(eventually([&] { return !browser->socket().empty() && browser->socket() != socket; }));
    const Run refused = run();
    CHECK(refused.status == 3);
    CHECK_HOLDS(refused.messages, "Resume");
    CHECK(has_target("/result"));
}

TEST_CASE_FIXTURE(Program, "extension: neither resume nor an MCP server goes on in another browser unasked") {
    std::optional<EverydayBrowser> browser(std::in_place, environment);
    options.update({{"backend", "extension"}, {"allowedDomains", Words{"127.0.0.1"}}});
    REQUIRE(run().status == 0);
    McpClient client(*this);
    REQUIRE(code_in(client.tool("connection_request")) == "ok");
    client.tool("connection_finalize");
    const auto resume = [&](const Words& flags) {
        Words words{"resume", run_folder(), "Look again."};
        words.insert(words.end(), flags.begin(), flags.end());
        model.play({});
        return call(words);
    };

    browser.emplace(elsewhere(*this));
    const std::size_t visits = site.visits("/").size();
    const Run refused = resume({});
    CHECK(refused.status == 3);
    CHECK_HOLDS(refused.messages, "another browser");
    CHECK_HOLDS(text_in(client.tool("connection_request")), "another browser");
    CHECK(site.visits("/").size() == visits);
    CHECK(resume({"--user-data-dir", browser->profile()}).status == 0);

    browser.emplace(environment);
    CHECK(code_in(client.tool("connection_request")) == "ok");
}

}  // namespace browser_agent::testing
