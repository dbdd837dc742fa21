// Programs in flows: which of them hold for other values.
#include "agent/flow/programs.h"

#include "tests/agent/flow/flowing.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

Json program(const std::string& code, const Words& args = {}) {
    return act("run_javascript", {{"code", code}, {"args", args}});
}

std::string ordering(const std::string& item) {
    return "await tab.getByLabel('Item').fill(" + item + "); await tab.getByRole('button', {name: 'Order'}).click()";
}

struct Shop : Flowing {
    Shop() {
        site.page("/", std::string(order_form));
        site.page("/order",
                  "<a href=/blue>Blue one</a> <a href=/red>Red one</a> <button onclick=hit(1)>Confirm</button>");
        site.page("/blue", "Blue");
    }
};

}  // namespace

TEST_CASE("the literals of a program are its texts, patterns and numbers") {
    CHECK(literals_in(R"(f('a\'b', "c", `d${g("e", x1 / 2.5)}h`, /^i\d+j$/) // k
                         /* 'l' */)") == Words{"a'b", "c", "d", "e", "2.5", "h", "i", "j"});
}

TEST_CASE_FIXTURE(Shop, "a program is replayed with other values, which stay values whatever they hold") {
    environment.variables["KEY"] = "Zq7xKwVm4tRb";
    options["credentials"]["key"] = {{"env", "KEY"}};
    const Run recorded =
        record("Buy {item}", {"item=Green tea"},
               {program(ordering("args[0]") + "; await tab.getByText('Confirm').click()", {"Green tea"})});
    CHECK_HOLDS(recorded.views.at(0).system, "args[0]");
    CHECK_LACKS(flow(), "Green tea");
    CHECK(replay({"item='); exit(); ('"}).status == 0);
    CHECK(replay({"item={{key}}"}).status == 0);
    CHECK(queries("/order") == "item=Green+tea item=%27%29%3B+exit%28%29%3B+%28%27 item=%7B%7Bkey%7D%7D");
    CHECK(site.hits() == "[1,1,1]");
}

TEST_CASE_FIXTURE(Shop, "a program that holds something of its row is not replayed for another") {
    const Json entry = Json::array({type("Item", "Green tea"), click("Order")});
    const std::vector<Script> scripts{{program(ordering("'Green tea'"))},
                                      {program(ordering("'Green tea'"), {"Green tea"})},
                                      {program(ordering("args[0] + ' green'"), {"Green tea"})},
                                      {program(ordering("args[0] + args[1]"), {"Green tea", "boxed"})},
                                      {program(ordering("args[0] + ' x' + 12"), {"Green tea"})},
                                      {entry, program("await tab.goto('/order?item=Green%20tea')")},
                                      {entry, program("await tab.getByText('Blue one').click()")},
                                      {entry, program("await tab.getByRole('link').nth(0).click()")}};
    for (const Script& script : scripts) {
        fs::remove(home() / "flow.json");
        record("Buy {item}", {"item=Green tea"}, script);
        INFO(flow());
        const std::string before = queries("/order");
        CHECK_HOLDS(mismatch({"item=Mug"}), "holds only where item is \"Green tea\"");
        CHECK(queries("/order") == before);
    }
    CHECK(replay({"item=Green tea"}).status == 0);
}

TEST_CASE_FIXTURE(Shop, "a flow hands over where a program failed halfway or went by an index, or a file was written") {
    const std::map<std::string, Turn> turns{
        {"failed halfway", program(ordering("'Tea'") + "; throw new Error('Lost')")},
        {"went by an index",
         [](const View& view) { return program(fmt::format("await tab.click({})", view.index_of("Order"))); }},
        {"wrote a file", act("write_file", {{"path", "a.md"}, {"text", "It costs 3"}})}};
    for (const auto& [why, turn] : turns) {
        fs::remove(home() / "flow.json");
        record("Buy tea", {}, {turn});
        CHECK_HOLDS(mismatch(), why);
    }
}

TEST_CASE_FIXTURE(Shop, "a program with words that were read from the page is replayed only if they are shown again") {
    site.page("/", "<p>Code 4471</p>" + std::string(order_form));
    record("Order with the code", {}, {program(ordering("'4471'"))});
    CHECK(replay().status == 0);
    site.page("/", "<p>Code 9000</p>" + std::string(order_form));
    CHECK_HOLDS(mismatch(), "were not shown");
}

TEST_CASE_FIXTURE(Shop, "a replayed program that has caught failures of its own is not taken to be done") {
    record("Confirm", {}, {program("await tab.getByText('Confirm').click({timeout: 300}).catch(() => {})")});
    CHECK_HOLDS(mismatch(), "went on past 1 failed call");
}

}  // namespace browser_agent::testing
