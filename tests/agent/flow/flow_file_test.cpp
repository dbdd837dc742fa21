#include "agent/flow/flow_file.h"

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "agent/actions/action.h"
#include "base/error.h"
#include "tests/support/program.h"

namespace browser_agent {
namespace {

constexpr std::string_view every_field = R"({
  "version": 2, "task": "Buy {item} in {size}", "startUrl": "https://example.com/", "variables": ["item", "size"],
  "onlyFor": {"size": "large", "@startUrl": "/product/17"}, "despite": ["alert: Saved {**}"],
  "mend": {"row": "5f", "despite": ["busy"], "steps": [{"action": "back"}]},
  "branches": [{"onlyFor": [{"size": ""}, {"size": "none"}], "steps": []}],
  "steps": [
    {"action": "click", "count": 2, "leaves": {"checkbox Gift": "off"}, "read": ["K4711"],
     "target": {"role": "canvas", "name": "Map", "row": ["{item}", "new"], "section": "Shop", "attribute": "id=map",
                "frame": "Store", "spot": {"x": 0, "y": 2, "width": 30, "height": 40}},
     "expect": {"url": "/cart", "text": "Added", "checked": false, "download": true, "httpError": 404,
                "writes": ["POST /cart 3xx"], "answer": "Thanks"}},
    {"action": "select_dropdown", "target": {"role": "combobox"}, "text": "{item}", "exact": true,
     "fallbacks": [{"role": "listbox"}]},
    {"action": "drag", "from": {"role": "li"}, "to": {"role": "ul"}},
    {"action": "dialog", "accept": false, "asks": "Sure?"},
    {"action": "switch_tab", "tab": 1, "tabUrl": "/"},
    {"action": "hand_over", "why": "A person was asked here."}]})";

// Empty if the flow is taken.
std::string refusal_of(std::string_view text) {
    const Options options;
    try {
        check_flow(parse_flow(text, "flow.json"), Resources{options});
        return "";
    } catch (const Error& error) {
        CHECK(error.code() == Code::BadInput);
        return error.what();
    }
}

std::string refusal_of_step(const std::string& step) {
    return refusal_of(R"({"version": 1, "task": "Look", "steps": [{"action": "back"}, )" + step + "]}");
}

}  // namespace

TEST_CASE("a flow is written as it was read") {
    CHECK(refusal_of(every_field) == "");
    const std::string written = flow_text(parse_flow(every_field, "flow.json"));
    CHECK(nlohmann::json::parse(written) == nlohmann::json::parse(every_field));
}

TEST_CASE("a faulty flow is refused with its step and the cause") {
    CHECK_HOLDS(refusal_of("[]"), "flow.json: This is no flow");
    CHECK_HOLDS(refusal_of(R"({"version": 3, "steps": []})"), "has version 3");
    CHECK_HOLDS(refusal_of_step(R"({"action": "click", "index": 3})"), "Step 2: click has no field \"index\"");
    CHECK_HOLDS(refusal_of_step(R"({"action": "click", "target": {"rol": "link"}})"), "Did you mean \"role\"?");
    CHECK_HOLDS(refusal_of_step(R"({"action": "click"})"), "needs a \"target\"");
    CHECK_HOLDS(refusal_of_step(R"({"action": "done", "result": "Old"})"), "for a model to choose");
    CHECK_HOLDS(refusal_of_step(R"({"action": "type", "text": "{item}"})"), "{item} is not among");
    CHECK_HOLDS(refusal_of_step(R"({"action": "wait", "ms": "long"})"), "\"ms\" is wrong");
}

TEST_CASE("a flow with any value in any place is taken or refused, and nothing worse") {
    const Json whole = Json::parse(every_field);
    const std::vector<Json> values{nullptr, true, -1e99, 3, "", "text", Json::array({1}), Json::object(), {{"a", 1}}};
    const Json leaves = whole.flatten();
    int refusals = 0;
    for (const auto& leaf : leaves.items()) {
        for (Json::json_pointer place(leaf.key()); !place.empty(); place.pop_back()) {
            for (const Json& value : values) {
                Json changed = whole;
                changed[place] = value;
                refusals += refusal_of(to_text(changed)).empty() ? 0 : 1;
            }
        }
    }
    CHECK(refusals > 0);
}

}  // namespace browser_agent
