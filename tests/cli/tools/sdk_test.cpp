#include <doctest/doctest.h>

#include "cli/demo/shop_server.h"
#include "tests/cli/tools/clients.h"
#include "tests/support/built_program.h"

namespace browser_agent::testing {

TEST_CASE("the official MCP clients, old and new, place an order in the demo shop") {
    const DemoShop shop;
    for (const auto& [client, version] : {std::pair("old", "2025-11-25"), std::pair("new", "2026-07-28")}) {
        Program program;
        program.environment.variables["SHOP_PASSWORD"] = "trail-mix-42";
        program.model.play({turn::done("Ordered")});
        const CommandResult result =
            run_command({{"env", "-C", program.home(), "node", fs::path(PROJECT_ROOT) / "tests/cli/tools/sdk_client.js",
                          client, built_program(), shop.url()},
                         program.environment},
                        "", 1 << 20, Progress(5min));
        INFO(result.errors);
        REQUIRE(result.status == 0);
        Json seen = Json::parse(result.output);
        CHECK(seen["version"] == version);
        CHECK_HOLDS(text_at(seen, "page"), "Thank you for your order");
        CHECK_HOLDS(text_at(seen, "page"), "$88.90");
        CHECK_HOLDS(to_text(seen["questions"]), "Place order");
        CHECK(seen["picture"] == "image/jpeg");
        CHECK(seen["result"] == "Ordered");
        CHECK_HOLDS(to_text(seen["progress"]), "Step 1");
        CHECK(eventually([&] { return !program.has_browser(); }));
    }
}

}  // namespace browser_agent::testing
