#include "tests/e2e/logins/persons_browser.h"

#include <doctest/doctest.h>

#include <atomic>
#include <memory>

#include "agent/dispatch/approvals.h"
#include "tests/cli/tools/clients.h"

namespace browser_agent::testing {
namespace {

// An MCP client in a person's browser. They say yes to the first site, and `answer` to any other.
struct Guest : Program {
    explicit Guest(McpClient::Era era = McpClient::Era::Handshake, const std::string& their_page = "")
        : theirs(site, their_page) {
        options = {{"cdpUrl", theirs.url()}, {"secret", "password=env:PASSWORD@127.0.0.1"}};
        environment.variables["PASSWORD"] = "correct-horse";
        client.emplace(*this, era, Json{{"elicitation", Json::object()}});
        client->person = [this](const std::string& question) {
            questions.push_back(question);
            return Json{{"action", "accept"},
                        {"content", {{"answer", contains(question, site.url(" ")) ? "yes" : answer}}}};
        };
    }

    Json tool(const std::string& name, const Json& fields = Json::object()) {
        Json result = client.value().tool(name, fields);
        page = text_in(result);
        return result;
    }
    std::string code(const std::string& name, const Json& fields = Json::object()) {
        return code_in(tool(name, fields));
    }
    std::string go_to(const std::string& url) { return code("navigate", {{"url", url}}); }
    std::string click(const std::string& name) { return code("click", {{"index", index_in(page, name)}}); }

    PersonsBrowser theirs;
    std::optional<McpClient> client;
    std::string answer = "no";
    Words questions;
    std::string page;
};

}  // namespace

TEST_CASE("an origin is a scheme, a host and a port, and a block beats a grant") {
    CHECK(origin_of("HTTPS://User@Example.com.:443/path?q") == "https://example.com");
    CHECK(origin_of("blob:http://example.com:8080/id") == "http://example.com:8080");
    CHECK(origin_of("about:blank").empty());

    using enum Approvals::Standing;
    DomainRules rules;
    Approvals approvals(rules);
    approvals.grant("https://example.com");
    CHECK(approvals.standing_of("https://example.com") == Granted);
    for (const char* other : {"http://example.com", "https://example.com:8443", "https://www.example.com"})
        CHECK(approvals.standing_of(other) == Unknown);
    approvals.block("https://example.com");
    approvals.grant("https://example.com");
    CHECK(approvals.standing_of("https://example.com") == Blocked);
    rules.allowed = {DomainPattern::parse("*.example.com")};
    CHECK(approvals.standing_of("https://www.example.com") == Granted);
    CHECK(approvals.standing_of("https://example.com") == Blocked);
}

TEST_CASE("a connection reaches the person's browser once, since they may have to allow each time") {
    Program program;
    const PersonsBrowser theirs(program.site);
    const Json version{{"webSocketDebuggerUrl", "ws://127.0.0.1:" + theirs.port() + theirs.websocket_path()}};
    program.site.file("/json/version", {.body = to_text(version)});
    program.options = {{"cdpUrl", program.site.url()}};
    McpClient client(program, McpClient::Era::Handshake);
    CHECK(code_in(client.tool("connection_request", Json::object())) == "ok");
    CHECK(program.site.visits("/json/version").size() == 1);
}

TEST_CASE("in the person's browser a new origin loads only after their yes, however the load began") {
    Guest guest(McpClient::Era::Stateless);
    const std::map<std::string, std::string> ways{
        {"link", "<a href='{}'>Go</a>"},
        {"redirect", "<a href=/bounce title='{}'>Go</a>"},
        {"form", "<form method=post action='{}'><button>Go</button></form>"},
        {"script", "<button onclick=\"location = '{}'\">Go</button>"},
        {"popup", "<a href='{}' target=_blank>Go</a>"},
        {"frame", "<button onclick=\"$('iframe').src = '{}'\">Go</button><iframe></iframe>"}};
    for (const auto& way : ways) {
        INFO(way.first);
        const std::string path = "/" + way.first;
        const std::string origin = guest.site.other("", way.first + ".localhost");
        guest.site.page(path, "Arrived");
        guest.site.redirect("/bounce", origin + path);
        guest.site.page("/", fmt::format(fmt::runtime(way.second), origin + path));
        // A load that begins only after the call has ended is refused unasked, so it is tried again.
        const auto is_asked_about = [&](const std::string& answer) {
            guest.answer = answer;
            for (int attempt = 0; attempt < 5; ++attempt) {
                guest.go_to(guest.site.url());
                guest.questions.clear();
                guest.click("Go");
                if (!guest.questions.empty()) return contains(guest.questions.front(), origin + " ");
            }
            return false;
        };
        CHECK(is_asked_about("no"));
        CHECK_HOLDS(guest.page, "APPROVAL_DENIED");
        CHECK(guest.site.visits(path).empty());
        CHECK(is_asked_about("yes"));
        CHECK(eventually([&] { return guest.site.visits(path).size() == 1; }));
    }
    guest.questions.clear();
    CHECK(guest.go_to(guest.site.other("/link", "link.localhost")) == "ok");
    CHECK(guest.questions.empty());
}

TEST_CASE_FIXTURE(Guest, "in the person's browser a block ends the questions, and takes back a yes") {
    answer = "never";
    site.redirect("/bounce", site.other("/out"));
    CHECK(go_to(site.url("/bounce")) == "APPROVAL_DENIED");
    answer = "yes";
    CHECK(go_to(site.other("/out")) == "APPROVAL_DENIED");
    CHECK(questions.size() == 2);
    CHECK(site.visits("/out").empty());

    REQUIRE(go_to(site.url()) == "ok");
    CHECK(code("block_origin", {{"url", site.url("/any")}}) == "ok");
    for (const char* reading : {"snapshot", "screenshot", "extract", "reload"})
        CHECK(code(reading) == "APPROVAL_DENIED");
    CHECK(code("send_keys", {{"keys", "Enter"}}) == "APPROVAL_DENIED");
    tool("connection_finalize");
    CHECK(code("connection_request", {{"url", site.url()}}) == "APPROVAL_DENIED");
    CHECK(site.visits("/").size() == 1);
}

TEST_CASE_FIXTURE(Guest,
                  "in the person's browser nothing new loads between calls or in a task, and frames cannot nag") {
    site.page(
        "/",
        fmt::format(
            "<script>setInterval(async () => {{ if ((await fetch('/signal')).ok) location = '{}' }}, 100)</script>",
            site.other("/out")));
    go_to(site.url());
    site.page("/signal", "");
    const std::size_t asked = site.visits("/signal").size();
    REQUIRE(eventually([&] { return site.visits("/signal").size() > asked + 3; }));
    CHECK(questions.size() == 1);
    tool("connection_finalize");

    model.play({turn::navigate(site.other("/out"))});
    CHECK(code("run_task", {{"task", "Wander"}, {"startUrl", site.url("/signal")}}) == "ok");
    CHECK_HOLDS(model.views().back().text, "APPROVAL_DENIED");

    std::string frames;
    for (const char letter : std::string("abcdef"))
        frames += fmt::format("<iframe src={}></iframe>", site.other("/out", fmt::format("{}.localhost", letter)));
    site.page("/frames", frames);
    questions.clear();
    CHECK(go_to(site.url("/frames")) == "ok");
    CHECK(questions.size() == 3);
    CHECK(site.visits("/out").empty());
}

TEST_CASE("the person's tab is listed, is claimed only with their yes, and stays open like a marked one") {
    Guest guest(McpClient::Era::Handshake, "<input type=password aria-label=Password oninput=hit(value.length)>");
    const auto yes_to_home = guest.client->person;
    guest.client->person = [](const std::string&) { return Json{{"action", "cancel"}}; };
    guest.tool("connection_request");
    Json listed = guest.tool("tabs")["structuredContent"];
    CHECK(listed["tabs"].size() == 1);
    CHECK(listed["personsTabs"].at(0)["title"] == "Mine");
    const Json mine{{"id", listed["personsTabs"][0]["id"]}};
    CHECK(guest.code("claim_tab", mine) == "APPROVAL_DENIED");
    CHECK(guest.tool("tabs")["structuredContent"]["tabs"].size() == 1);

    guest.client->person = yes_to_home;
    REQUIRE(guest.code("claim_tab", mine) == "ok");
    const int field = index_in(guest.page, "Password");
    for (const char* text : {"guess", "x{{password}}"})
        CHECK(guest.code("type", {{"index", field}, {"text", text}}) == "PROTECTED_CONTROL");
    guest.click("Password");
    CHECK(guest.code("send_keys", {{"keys", "a"}}) == "PROTECTED_CONTROL");
    CHECK(guest.site.hits() == "[]");
    CHECK(guest.code("type", {{"index", field}, {"text", "{{password}}"}}) == "ok");

    for (const std::string title : {"Dropped", "Kept"}) {
        guest.site.page("/" + title, "<script>document.title = '" + title + "'</script>");
        guest.tool("navigate", {{"url", guest.site.url("/" + title)}, {"newTab", true}});
    }
    guest.tool("mark_tab");
    CHECK(guest.client->leave() == 0);
    CHECK(eventually([&] { return guest.theirs.titles() == "Kept,Mine"; }));
}

TEST_CASE_FIXTURE(Program, "a tab that closes with its saved login is not said to stay in the person's browser") {
    const PersonsBrowser theirs(site);
    options = {{"cdpUrl", theirs.url()}, {"storageState", write("login.json", R"({"cookies": [], "origins": []})")}};
    McpClient client(*this);
    REQUIRE(code_in(client.tool("connection_request")) == "ok");
    CHECK(code_in(client.tool("mark_tab")) == "NOT_PERMITTED");
    CHECK_LACKS(text_in(client.tool("connection_finalize")), "Left open");
}

TEST_CASE_FIXTURE(Shell, "in the person's browser tab asks on the terminal, and without one needs an allow-list") {
    const PersonsBrowser theirs(site);
    options = {{"cdpUrl", theirs.url()}};
    CHECK_HOLDS(open(site.url()).messages, "APPROVAL_DENIED");
    CHECK(site.visits("/").empty());
    CHECK(open(site.url(), {"--browser", "listed", "--allowed-domains", "127.0.0.1"}).status == 0);

    use_terminal();
    start({"tab", "open", site.url()});
    answer("May the agent use " + site.url(" "), "yes");
    CHECK_HOLDS(finish().output, "Front page");
}

TEST_CASE_FIXTURE(Program, "the clipboard of the person's browser is off, also without secrets") {
    const PersonsBrowser theirs(site);
    options = {{"cdpUrl", theirs.url()}, {"allowedDomains", Words{"127.0.0.1"}}};
    site.page("/", "<input aria-label=Note autofocus>");
    McpClient client(*this);
    const int note = index_in(text_in(client.tool("navigate", {{"url", site.url()}})), "Note");
    CHECK(code_in(client.tool("send_keys", {{"keys", "Control+a"}})) == "ok");
    for (const char* keys : {"Control+x", "Control+v", "Shift+Insert"})
        CHECK(code_in(client.tool("send_keys", {{"keys", keys}})) == "NOT_PERMITTED");
    CHECK(code_in(client.tool("click", {{"index", note}, {"button", "middle"}})) == "NOT_PERMITTED");
}

TEST_CASE_FIXTURE(Program, "in the person's browser goto keeps its time limit where nobody is asked") {
    const PersonsBrowser theirs(site);
    options = {{"cdpUrl", theirs.url()}, {"allowedDomains", Words{"127.0.0.1"}}};
    site.page("/slow", "Late", 20s);
    McpClient client(*this, McpClient::Era::Handshake, {{"elicitation", Json::object()}});
    const std::string code = "await tab.goto('" + site.url("/slow") + "', {timeoutMs: 500})";
    CHECK(code_in(client.tool("run_javascript", {{"summary", "Go"}, {"code", code}})) == "TIMEOUT");
}

TEST_CASE_FIXTURE(Guest, "in the person's browser a task neither reads nor works a blocked origin") {
    answer = "yes";
    site.page("/bank", "Balance <button onclick=hit(1)>Pay</button>");
    REQUIRE(go_to(site.other("/bank")) == "ok");
    tool("navigate", {{"url", site.url()}, {"newTab", true}});
    const auto block = [&](const std::string& url) { CHECK(code("block_origin", {{"url", url}}) == "ok"); };
    block(site.other());
    model.play({turn::act("switch_tab", {{"tab", 1}})});
    CHECK(code("run_task", {{"task", "Look"}}) == "APPROVAL_DENIED");
    REQUIRE(model.views().size() == 1);
    CHECK_LACKS(model.views()[0].whole, "Balance");

    // This block comes while the model thinks.
    REQUIRE(go_to(site.url("/bank")) == "ok");
    const auto is_blocked = std::make_shared<std::atomic<bool>>(false);
    const auto is_thinking = std::make_shared<std::atomic<bool>>(false);
    model.play({[=](const View&) {
        *is_thinking = true;
        std::ignore = eventually([&] { return is_blocked->load(); });
        return turn::click("Pay");
    }});
    const int task = client.value().start_tool("run_task", {{"task", "Pay"}});
    REQUIRE(eventually([&] { return is_thinking->load(); }));
    block(site.url());
    *is_blocked = true;
    CHECK(code_in(client.value().response_to(task)["result"]) == "APPROVAL_DENIED");
    CHECK(site.hits() == "[]");
}

}  // namespace browser_agent::testing
