#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "tests/cli/tools/clients.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Program, "connections share no cookies, and need their id only while there are several") {
    environment.variables.erase("OPENAI_API_KEY");
    site.page("/", "<script>document.write('Visit ' + (localStorage.n = +(localStorage.n ?? 0) + 1))</script>");
    McpClient client(*this);
    CHECK(code_in(client.tool("snapshot")) == "CONNECTION_NOT_FOUND");
    const std::string first = connection_in(client.tool("connection_request"));
    CHECK_HOLDS(text_in(client.tool("reload")), "Visit 2");
    const Json second = client.tool("connection_request", {{"url", site.url()}});
    CHECK_HOLDS(text_in(second), "Visit 1");

    const Json unclear = client.tool("snapshot");
    CHECK(code_in(unclear) == "CONNECTION_NOT_FOUND");
    CHECK_HOLDS(text_in(unclear), connection_in(second));
    CHECK(code_in(client.tool("connection_finalize", {{"connectionId", first}})) == "ok");
    CHECK(code_in(client.tool("snapshot", {{"connectionId", first}})) == "CONNECTION_NOT_FOUND");
    CHECK_HOLDS(text_in(client.tool("snapshot")), "Visit 1");
    client.tool("connection_finalize");
    CHECK(eventually([&] { return !has_browser(); }));
}

TEST_CASE_FIXTURE(Program, "calls to one connection keep their order, and do not hold up another") {
    site.page("/", "<input aria-label=Name><button onclick=\"hit($('input').value)\">Send</button>");
    model.play({never_answers()});
    McpClient client(*this);
    const std::string busy = connection_in(client.tool("connection_request"));
    client.start_tool("run_task", {{"task", "Think"}});
    const Json opened = client.tool("connection_request");
    const auto on = [&](const std::string& name, Json fields) {
        fields.update({{"connectionId", connection_in(opened)}, {"index", index_in(text_in(opened), name)}});
        return fields;
    };
    int last = 0;
    for (const char* text : {"a", "b", "c"}) {
        client.start_tool("type", on("Name", {{"text", text}}));
        last = client.start_tool("click", on("Send", Json::object()));
    }
    CHECK(code_in(client.response_to(last)["result"]) == "ok");
    CHECK(site.hits() == R"(["a","b","c"])");
    CHECK(connection_in(opened) != busy);
}

TEST_CASE_FIXTURE(Program, "a backend that is not there is refused, and no other is started in its place") {
    McpClient client(*this);
    for (const char* backend : {"window", "attached", "extension"})
        CHECK(code_in(client.tool("connection_request", {{"backend", backend}})) == "BROWSER_UNAVAILABLE");
    CHECK_FALSE(has_browser());
    CHECK(client.tool("connection_request", {{"backend", "headless"}})["structuredContent"]["backend"] == "headless");
}

TEST_CASE_FIXTURE(Program, "a connection whose first page fails is not left open") {
    McpClient client(*this);
    CHECK(code_in(client.tool("connection_request", {{"url", "ftp://127.0.0.1"}})) == "NOT_PERMITTED");
    CHECK(code_in(client.tool("snapshot")) == "CONNECTION_NOT_FOUND");
    CHECK_HOLDS(text_in(client.tool("navigate", {{"url", site.url()}})), "Front page");
}

TEST_CASE_FIXTURE(Program, "after the browser is killed, a new connection gets a new one") {
    before_browser("echo $$ > browser.pid");
    McpClient client(*this);
    client.tool("connection_request");
    kill(-std::stoi(read_file(home() / "browser.pid")), SIGKILL);
    CHECK(eventually([&] { return code_in(client.tool("snapshot")) == "BROWSER_UNAVAILABLE"; }));
    CHECK(code_in(client.tool("snapshot")) == "CONNECTION_NOT_FOUND");
    CHECK_HOLDS(text_in(client.tool("connection_request")), "Front page");
}

TEST_CASE_FIXTURE(Program, "the reading tools give tabs, a picture, downloads and a long page in parts") {
    site.page(
        "/",
        R"(<script>document.title = 'Home'</script><a href=/long target=_blank>Read</a><a href=/file download=a.txt>Get</a>)");
    site.page("/long",
              "<script>for (let n = 0; n < 2000; n++) document.write(`<p>Paragraph ${n} of many words`)</script>Zebra");
    site.file("/file", {.body = "Contents"});
    McpClient client(*this);
    const std::string home_page = text_in(client.tool("connection_request"));
    Json got = client.tool("click", {{"index", index_in(home_page, "Get")}});
    CHECK(read_file(got["structuredContent"]["downloads"].at(0).get<std::string>()) == "Contents");
    client.tool("click", {{"index", index_in(home_page, "Read")}});

    Json tabs = client.tool("tabs")["structuredContent"]["tabs"];
    CHECK(tabs.at(0)["title"] == "Home");
    CHECK(tabs.at(1)["current"] == true);
    Json picture = client.tool("screenshot", {{"format", "png"}})["content"].at(1);
    CHECK(picture["mimeType"] == "image/png");
    CHECK(from_base64(text_at(picture, "data")).value().starts_with("\x89PNG"));
    CHECK(client.tool("screenshot", {{"format", "png"}, {"x", 9}, {"y", 9}})["content"].at(1) != picture);
    CHECK_HOLDS(text_in(client.tool("extract")), "Paragraph 0 ");
    CHECK(contains(text_in(client.tool("extract", {{"query", "words on the zebra"}})), "Zebra"));
    CHECK(code_in(client.tool("extract", {{"part", 9}})) == "NOT_FOUND");
}

TEST_CASE_FIXTURE(Program, "run_task works in a connection's tabs, or else in a context of its own") {
    site.page("/", "<button onclick=\"document.body.append('Pressed')\">Go</button>");
    McpClient client(*this);
    site.page("/short", "<input aria-label=Name maxlength=3>");
    model.play({turn::type("Name", "Annabel"), turn::act("fail", {{"reason", "Too hard"}})});
    Json failed = client.tool("run_task", {{"task", "Try"}, {"startUrl", site.url("/short")}});
    CHECK(failed["structuredContent"]["stopReason"] == "fail");
    CHECK(failed["isError"] == true);
    CHECK_HOLDS(text_in(failed), "Too hard");
    CHECK_HOLDS(text_in(failed), "did not keep all that was typed");

    client.tool("connection_request");
    model.play({turn::click("Go"), turn::act("extract", {{"query", "Word"}}), says("Pressed"), turn::done("Seven")});
    Json done = client.tool("run_task", {{"task", "Press"}})["structuredContent"];
    CHECK(done["result"] == "Seven");
    CHECK(done["usage"]["calls"] == 4);
    CHECK_HOLDS(text_in(client.tool("snapshot")), "Pressed");
}

TEST_CASE_FIXTURE(Shell, "a program runs over MCP and from the shell, and its API is the manual's page") {
    const std::string code = "text('Seen'); return [await tab.locator('h1').innerText(), await browser.backends()]";
    McpClient client(*this);
    CHECK(text_in(client.tool("documentation")) == trim(read_file(PROJECT_ROOT "/docs/code-mode.md")));
    client.tool("connection_request");
    Json value = client.tool("run_javascript", {{"summary", "Read"}, {"code", code}})["structuredContent"]["value"];
    CHECK(value.at(0) == "Front page");
    REQUIRE(value.at(1).size() == 1);
    CHECK(value[1][0]["name"] == "headless");
    CHECK(code_in(client.tool("run_javascript", {{"summary", std::string(161, 's')}, {"code", "1"}})) ==
          "INVALID_ACTION");

    CHECK(tab({"script", "-"}, "await tab.goto('" + site.url() + "')").status == 0);
    CHECK(member(tab({"script", write("read.js", "\xEF\xBB\xBF" + code), "--json"}).result, "value") == value);
    const Run failed = tab({"script", "--code", "checkpoint('half', 1);\nthrow new Error('Oops')"});
    CHECK(failed.status == 1);
    CHECK_HOLDS(failed.output, R"("checkpoints":{"half":1})");
    CHECK_HOLDS(failed.messages, "SCRIPT_ERROR");
}

TEST_CASE_FIXTURE(Program, "a connection or a task begins with the login that the one before saved") {
    options.update({{"storageState", "login.json"}, {"saveStorageState", "login.json"}});
    site.page("/", "<script>document.write('Visit ' + (localStorage.n = +(localStorage.n ?? 0) + 1))</script>");
    McpClient client(*this);
    CHECK_HOLDS(text_in(client.tool("connection_request")), "Visit 1");
    client.tool("connection_finalize");
    client.tool("run_task", {{"task", "Visit"}});
    CHECK_HOLDS(model.views().at(0).text, "Visit 2");
    CHECK_HOLDS(text_in(client.tool("connection_request")), "Visit 3");
}

TEST_CASE_FIXTURE(Program, "the browser that runs programs gets --no-sandbox from browserArgs, and no other switch") {
    options["browserArgs"] = Words{"--no-sandbox", "--force-dark-mode"};
    before_browser(R"(case "$*" in *max-old-space-size*) printf '%s\n' "$@" > switches;; esac)");
    McpClient client(*this);
    CHECK(code_in(client.tool("run_javascript", {{"summary", "Count"}, {"code", "return 1"}})) == "ok");
    const auto switches = split(read_file(home() / "switches"), "\n");
    // Root gets one in any case.
    CHECK(std::ranges::count(switches, "--no-sandbox") == (geteuid() == 0 ? 2 : 1));
    CHECK(std::ranges::count(switches, "--force-dark-mode") == 0);
}

}  // namespace browser_agent::testing
