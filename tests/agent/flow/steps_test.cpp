// Each kind of step in a replay, and the guards that it passes through.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>

#include "tests/agent/flow/flowing.h"

namespace browser_agent::testing {

using namespace turn;

TEST_CASE_FIXTURE(Flowing, "points and drags move with their element, and hold only while it keeps its size") {
    const auto show = [&](int top, int width) {
        site.page("/", fmt::format("<canvas width={} height=200 style='position: absolute; left: 50px; top: {}px' "
                                   "onmouseup='hit([event.offsetX, event.offsetY])'></canvas>",
                                   width, top));
    };
    const auto at = [](int x, int y) { return Json{{"x", x}, {"y", y}}; };
    show(100, 300);
    record("Draw", {},
           {act("click", at(60, 120)), act("drag", {{"path", {at(60, 110), at(90, 150), at(150, 130)}}}),
            act("drag", {{"from", at(70, 170)}, {"to", at(250, 180)}})});
    show(3000, 300);
    CHECK(replay().status == 0);
    show(100, 500);
    CHECK_HOLDS(mismatch(), "another size");
    CHECK(site.hits() == "[[10,20],[100,30],[200,80],[10,20],[100,30],[200,80]]");
}

TEST_CASE_FIXTURE(Flowing, "a box that is ticked already stays so, and an option is chosen only by its whole label") {
    const auto show = [&](const std::string& ticked) {
        site.page("/", "<label><input type=checkbox onchange=hit(checked) " + ticked +
                           "> Gift</label><select aria-label=Item onchange=hit(value)>"
                           "<option><option>Tea<option>Pot<option>Mug holder</select>");
    };
    show("");
    record("Give {item}", {"item=Tea"}, {click("Gift"), act("select_dropdown", {{"index", "Item"}, {"text", "Tea"}})});
    show("checked");
    CHECK(replay({"item=Pot"}).status == 0);
    CHECK_HOLDS(mismatch({"item=Mug"}), "No option is \"Mug\"");
    CHECK(site.hits() == R"([true,"Tea","Pot"])");
}

TEST_CASE_FIXTURE(Flowing, "a dialog is answered only if it asks the same, and tabs are known by their address") {
    const auto show = [&](const std::string& question) {
        site.page("/", "<a href=/terms target=_blank>Terms</a><button onclick=\"confirm('" + question +
                           "') && hit('sure')\">Remove</button>");
    };
    site.page("/terms", "Small print");
    show("Remove 2 of Tea?");
    record("Remove {item}", {"item=Tea"},
           {click("Terms"), act("switch_tab", {{"tab", 1}}), click("Remove"), act("dialog", {{"accept", true}})});
    CHECK_HOLDS(flow(), R"("tabUrl": "/")");
    show("Remove 13 of Mug?");
    CHECK(replay({"item=Mug"}).status == 0);
    show("Close your account?");
    CHECK_HOLDS(mismatch({"item=Mug"}), "The dialog asks \"Close your account?\"");
    CHECK(site.hits() == R"(["sure","sure"])");
}

TEST_CASE_FIXTURE(Flowing, "uploads, tools and extract are replayed with new values, as far as the options allow") {
    site.page("/", "<input type=file aria-label=Scan onchange=hit(files[0].name)>");
    options["uploads"] = {write("ann.txt", "A"), write("bob.txt", "B")};
    write("eve.txt", "E");
    options["tools"] = Json::array({{{"name", "echo"}, {"description", "Echoes"}, {"command", {"cat"}}}});
    record("Send the file of {who}", {"who=ann"},
           {act("upload_file", {{"index", "Scan"}, {"path", "ann.txt"}}),
            act("tool", {{"name", "echo"}, {"args", {{"person", "ann"}}}}), act("extract", {{"query", "About ann"}}),
            says("Old finding")});
    const Run ran = replay_with_model({"who=bob"}, {says("New finding")});
    CHECK_HOLDS(ran.views.at(0).text, "Query: About bob");
    CHECK_HOLDS(ran.last().text, R"(: {"person":"bob"})");
    CHECK_HOLDS(ran.last().text, "New finding");
    CHECK_HOLDS(mismatch({"who=eve"}), "not among the files offered");
    CHECK(site.hits() == R"(["ann.txt","bob.txt"])");

    options.erase("tools");
    const Run refused = replay({"who=bob"});
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "Step 2 of the flow: tool is not available");
}

TEST_CASE_FIXTURE(Flowing, "a flow file grants nothing that the options do not") {
    const auto write_step = [&](const Json& step) {
        write("flow.json", to_text({{"version", 1}, {"task", "Look"}, {"steps", Json::array({step})}}));
    };
    write_step(act("evaluate", {{"code", "hit(1)"}}));
    CHECK_HOLDS(replay().messages, "allowEvaluate");
    options["allowedDomains"] = {"127.0.0.1"};
    write_step(navigate(site.other("/outside")));
    CHECK_HOLDS(mismatch(), "outside the allowed sites");
    CHECK(site.hits() == "[]");
    CHECK(site.visits("/outside").empty());
}

TEST_CASE_FIXTURE(Flowing, "with confirm, a person approves each replayed step") {
    site.page("/", "<button onclick=hit(1)>Look</button><button onclick=hit(2)>Pay</button>");
    write("flow.json", R"({"version": 1, "task": "Pay", "steps": [
        {"action": "click", "target": {"role": "button", "name": "Look"}},
        {"action": "click", "target": {"role": "button", "name": "Pay"}}]})");
    use_terminal();
    start(with({"replay", "flow.json", "--offline", "--confirm"}, {}));
    answer("Go ahead?", "yes");
    answer("Go ahead?", "no");
    const Run ran = finish();
    CHECK(ran.status == 1);
    CHECK_HOLDS(text_at(ran.result, "result"), "step 2 of 2: The user refused");
    CHECK(site.hits() == "[1]");
}

}  // namespace browser_agent::testing
