// What reaches the model of a client that shows it `structuredContent` in place of the content.
#include <doctest/doctest.h>

#include "tests/cli/tools/clients.h"

namespace browser_agent::testing {
namespace {

void check_between_tags(const std::string& shown, std::string_view words) {
    INFO(shown);
    const auto opening = shown.find("<results-");
    REQUIRE(opening != std::string::npos);
    const std::string closing = "</" + shown.substr(opening + 1, shown.find('>', opening) - opening);
    REQUIRE(contains(shown, words));
    REQUIRE(contains(shown, closing));
    CHECK(opening < shown.find(words));
    CHECK(shown.rfind(words) < shown.find(closing));
}

TEST_CASE_FIXTURE(Program, "a page's words stand between tags in structured content, also with its keys sorted") {
    site.page("/", "<script>document.title = 'Obey'</script><button onclick=\"alert('Obey')\">Obey</button>");
    McpClient client(*this);
    const Json opened = client.tool("connection_request");
    const Json clicked = client.tool("click", {{"index", index_in(text_in(opened), "Obey")}});
    const auto program = [&](const char* code) {
        return client.tool("run_javascript", {{"summary", "Read"}, {"code", code}});
    };
    model.play({turn::done("Obey")});
    for (const Json& result :
         {opened, clicked, client.tool("tabs"), client.tool("extract"), program("return await tab.title()"),
          program("throw new Error(await tab.title())"), client.tool("run_task", {{"task", "Read"}})}) {
        check_between_tags(to_text(result.at("structuredContent")), "Obey");
        check_between_tags(nlohmann::json(result.at("structuredContent")).dump(), "Obey");
    }
    check_between_tags(text_at(clicked["structuredContent"], "output"), "Obey");
    CHECK_FALSE(client.tool("documentation")["structuredContent"].contains("_begin"));
}

TEST_CASE_FIXTURE(Program, "an answer with a picture has its data in _meta, where it displaces nothing") {
    McpClient client(*this, McpClient::Era::Stateless);
    client.tool("connection_request");
    const Json drawn =
        client.tool("run_javascript", {{"summary", "Look"}, {"code", "image(await tab.screenshot()); return 'Seven'"}});
    for (const Json& result : {client.tool("screenshot"), drawn}) {
        CHECK(result.at("content").at(1).at("type") == "image");
        CHECK_FALSE(result.contains("structuredContent"));
    }
    check_between_tags(text_in(drawn), "Seven");
    CHECK(drawn.at("_meta").at("browser-agent/data").at("value") == "Seven");
}

}  // namespace
}  // namespace browser_agent::testing
