#include <doctest/doctest.h>

#include "agent/actions/table.h"
#include "tests/cli/tools/clients.h"

namespace browser_agent::testing {
namespace {

using Era = McpClient::Era;

int fault_in(const Json& message) {
    return integer_at(member(message, "error"), "code");
}

Json eliciting() {
    return {{"elicitation", Json::object()}};
}

}  // namespace

TEST_CASE_FIXTURE(Program, "mcp echoes a version that it knows, and else offers its newest") {
    McpClient client(*this, Era::Unstated);
    for (const auto& [wanted, given] : {std::pair("2024-11-05", "2024-11-05"), std::pair("1999-01-01", "2025-11-25")})
        CHECK(client.request("initialize", {{"protocolVersion", wanted}})["result"]["protocolVersion"] == given);
    CHECK(client.request("ping")["result"] == Json::object());
    CHECK_FALSE(client.request("tools/list")["result"].contains("resultType"));
}

TEST_CASE_FIXTURE(Program, "mcp serves a stateless client without a handshake") {
    McpClient client(*this, Era::Stateless);
    for (const char* method : {"server/discover", "tools/list"}) {
        Json result = client.request(method)["result"];
        CHECK(result["resultType"] == "complete");
        CHECK(result["cacheScope"] == "private");
        CHECK(result["ttlMs"].is_number());
        CHECK(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"] == "browser-agent");
    }
    CHECK(client.tool("snapshot")["resultType"] == "complete");
    CHECK(fault_in(client.request("ping")) == -32601);
}

TEST_CASE_FIXTURE(Program, "mcp refuses a stateless request without its version or with another") {
    McpClient client(*this, Era::Unstated);
    const auto list_as = [&](const char* version) {
        return client.request("tools/list", {{"_meta", {{"io.modelcontextprotocol/protocolVersion", version}}}});
    };
    CHECK(fault_in(client.request("tools/list")) == -32602);
    CHECK(fault_in(list_as("2026-07-28")) == -32602);
    Json refused = list_as("2031-01-01");
    CHECK(fault_in(refused) == -32022);
    CHECK(to_text(refused["error"]["data"]) == R"({"supported":["2026-07-28"],"requested":"2031-01-01"})");
}

TEST_CASE_FIXTURE(Program, "mcp answers each kind of bad message and goes on") {
    McpClient client(*this);
    const std::vector<std::pair<std::string, int>> lines{{"{not json", -32700},
                                                         {std::string(100'000, '['), -32700},
                                                         {"[]", -32600},
                                                         {"7", -32600},
                                                         {R"({"method": "ping"})", -32600},
                                                         {R"({"jsonrpc": "2.0", "id": {}, "method": "ping"})", -32600},
                                                         {in_quotes(std::string(5 << 20, 'x')), -32600}};
    for (const auto& [line, fault] : lines) {
        client.send_line(line);
        CHECK(fault_in(client.response_to(nullptr)) == fault);
    }
    for (const char* ignored :
         {"", "\r", R"({"jsonrpc": "2.0", "method": "no/such"})", R"({"jsonrpc": "2.0", "id": 1, "result": {}})"})
        client.send_line(ignored);
    CHECK(fault_in(client.request("no/such")) == -32601);
    CHECK(fault_in(client.request("tools/call", {{"name", "done"}})) == -32602);
    CHECK(fault_in(client.request("tools/call", {{"name", "click"}, {"arguments", 3}})) == -32602);
    CHECK(code_in(client.tool("click", {{"index", "first"}})) == "INVALID_ACTION");
    CHECK(code_in(client.tool("type", {{"ref", "e5"}, {"text", "a"}})) == "INVALID_ACTION");
    CHECK(code_in(client.tool("evaluate", {{"code", "1"}})) == "NOT_PERMITTED");
    CHECK(client.unread.empty());
}

TEST_CASE_FIXTURE(Program, "mcp lists each browser action that the options allow, in under 12,000 characters") {
    const auto tools_by_name = [&] {
        const Json list = McpClient(*this).request("tools/list")["result"];
        CHECK(to_text(list).size() < 12'000);
        Json tools;
        for (const Json& tool : list["tools"]) tools[text_at(tool, "name")] = tool;
        return tools;
    };
    CHECK_FALSE(tools_by_name().contains("evaluate"));
    options.update({{"allowEvaluate", true}, {"uploads", Words{home()}}, {"cdpUrl", site.url()}});
    Json tools = tools_by_name();
    for (const ActionSpec* listed : listed_actions()) {
        const ActionSpec& action = *listed;
        INFO(action.name);
        const bool is_of_runs = contains("done fail tool ask_user", action.name);
        REQUIRE(tools.contains(action.name) != is_of_runs);
        if (is_of_runs) continue;
        CHECK(text_at(tools[action.name], "description").size() > 5);
        for (const Field& field : action.fields)
            CHECK(tools[action.name]["inputSchema"]["properties"].contains(field.name));
    }
    CHECK(tools["snapshot"]["annotations"]["readOnlyHint"] == true);
    CHECK(tools["click"]["annotations"]["readOnlyHint"] == false);
}

TEST_CASE_FIXTURE(Program, "mcp writes and reads files, as tools and from a program") {
    McpClient client(*this);
    CHECK_HOLDS(text_in(client.tool("write_file", {{"path", "a.csv"}, {"text", "item\nTea\n"}})), "/files/c");
    CHECK_HOLDS(text_in(client.tool("read_file", {{"path", "a.csv"}})), "item\nTea\n</results-");
    CHECK_HOLDS(text_in(client.tool("extract", {{"path", "a.csv"}})), "item\nTea\n</page-");
    const Json program{{"summary", "Read"}, {"code", "return files.rows(args[0])"}, {"args", Words{"a.csv"}}};
    CHECK_HOLDS(text_in(client.tool("run_javascript", program)), R"([{"item":"Tea"}])");
    CHECK(code_in(client.tool("read_file", {{"path", write("private.txt", "Private")}})) == "NOT_PERMITTED");
    CHECK(fs::exists(data_in(client.tool("connection_finalize"))["files"][0].get<std::string>()));
}

TEST_CASE_FIXTURE(Program, "mcp reports a task's progress, and drops a task that is cancelled") {
    options["logLevel"] = "debug";
    model.play({turn::click("Idle"), never_answers()});
    McpClient client(*this);
    const int id =
        client.send("tools/call",
                    {{"name", "run_task"}, {"arguments", {{"task", "Idle"}}}, {"_meta", {{"progressToken", "mine"}}}});
    for (int count = 1; count <= 2; ++count) {
        Json report =
            client.receive([](const Json& each) { return text_at(each, "method") == "notifications/progress"; });
        CHECK(report["params"]["progressToken"] == "mine");
        CHECK(report["params"]["progress"] == count);
    }
    REQUIRE(eventually([&] { return model.views().size() == 2; }));
    client.send_line(
        to_text({{"jsonrpc", "2.0"}, {"method", "notifications/cancelled"}, {"params", {{"requestId", id}}}}));
    CHECK(eventually([&] { return !has_browser(); }));
    CHECK_HOLDS(written(), "interrupted");
    CHECK(client.request("ping").contains("result"));
    CHECK(client.unread.empty());
}

TEST_CASE_FIXTURE(Program, "mcp leaves no browser at the end of its input, even in the middle of a task") {
    model.play({never_answers()});
    McpClient client(*this);
    client.tool("connection_request");
    client.start_tool("run_task", {{"task", "Idle"}});
    REQUIRE(eventually([&] { return model.views().size() == 1; }));
    REQUIRE(has_browser());
    CHECK(client.leave() == 0);
    CHECK(eventually([&] { return !has_browser(); }));
}

TEST_CASE("mcp puts confirm's question to the person in both eras, and does what they allow once") {
    for (const Era era : {Era::Handshake, Era::Stateless}) {
        Program program;
        program.options["confirm"] = true;
        program.site.page("/", "<button onclick=hit(1)>Pay</button>");
        McpClient client(program, era, eliciting());
        std::string answer = "accept";
        std::string asked;
        client.person = [&](const std::string& question) {
            asked = question;
            return Json{{"action", answer}};
        };
        const Json pay{{"index", index_in(text_in(client.tool("connection_request")), "Pay")}};
        CHECK(code_in(client.tool("click", pay)) == "ok");
        CHECK_HOLDS(asked, "click button \"Pay\"");
        answer = "decline";
        CHECK(code_in(client.tool("click", pay)) == "APPROVAL_DENIED");
        CHECK(program.site.hits() == "[1]");
    }
}

TEST_CASE_FIXTURE(Program, "mcp takes a stateless answer only for the call that asked, and not after the next call") {
    options["confirm"] = true;
    site.page("/", "<button onclick=hit(1)>Pay</button>");
    McpClient client(*this, Era::Stateless, eliciting());
    client.person = [](const std::string&) { return Json{{"action", "accept"}}; };
    const Json pay{{"index", index_in(text_in(client.tool("connection_request")), "Pay")}};
    const Json state = client.response_to(client.start_tool("click", pay))["result"]["requestState"];
    const auto repeat = [&](const Json& arguments, const Json& given_state) {
        return client.request("tools/call", {{"name", "click"},
                                             {"arguments", arguments},
                                             {"requestState", given_state},
                                             {"inputResponses", {{"question", {{"action", "accept"}}}}}});
    };
    CHECK(fault_in(repeat(pay, "guessed")) == -32602);
    CHECK(fault_in(repeat({{"index", 99}}, state)) == -32602);
    CHECK(code_in(client.tool("snapshot")) == "ok");
    CHECK(fault_in(repeat(pay, state)) == -32602);
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Program, "mcp with confirm does nothing for a client that cannot ask") {
    options["confirm"] = true;
    McpClient client(*this);
    CHECK(code_in(client.tool("connection_request")) == "APPROVAL_DENIED");
    CHECK(site.visits("/").empty());
}

TEST_CASE_FIXTURE(Program, "mcp with confirm asks before a task opens a page that the caller chose") {
    options["confirm"] = true;
    options.erase("startUrl");
    site.page("/cancel", "Cancelled");
    const std::string url = site.url("/cancel");
    McpClient client(*this, Era::Handshake, eliciting());
    std::string answer = "decline";
    client.person = [&](const std::string& question) {
        CHECK_HOLDS(question, "navigate url=\"" + url);
        return Json{{"action", answer}};
    };
    const Json task{{"task", "Look"}, {"startUrl", url}};
    CHECK(code_in(client.tool("run_task", task)) == "APPROVAL_DENIED");
    CHECK(code_in(client.tool("run_task", {{"task", "Look at " + url}})) == "APPROVAL_DENIED");
    CHECK(site.visits("/cancel").empty());
    answer = "accept";
    CHECK(code_in(client.tool("run_task", task)) == "ok");
    CHECK(site.visits("/cancel").size() == 1);
}

TEST_CASE_FIXTURE(Program, "mcp with confirm names a program's controls as they are now") {
    options["confirm"] = true;
    site.page("/", "<button onclick=\"textContent = 'Pay now'\">Next</button><p>Plain words</p>");
    McpClient client(*this, Era::Handshake, eliciting());
    Words asked;
    client.person = [&](const std::string& question) {
        asked.push_back(question);
        return Json{{"action", "accept"}};
    };
    const int button = index_in(text_in(client.tool("connection_request")), "Next");
    const std::string code = fmt::format(
        "await tab.click({0}); await tab.click({0}); await tab.locator('button').click(); await "
        "tab.locator('p').click()",
        button);
    asked.clear();
    CHECK(code_in(client.tool("run_javascript", {{"summary", "Buy"}, {"code", code}})) == "ok");
    REQUIRE(asked.size() == 4);
    CHECK_HOLDS(asked[0], "button \"Next\"");
    CHECK_HOLDS(asked[1], "button \"Pay now\"");
    CHECK_HOLDS(asked[2], "button \"Pay now\"");
    CHECK_HOLDS(asked[3], "\"Plain words\"");
}

}  // namespace browser_agent::testing
