#include "vision/models/reply_schema.h"

#include <doctest/doctest.h>

#include "base/text.h"
#include "tests/vision/models/stand_in.h"

namespace browser_agent::testing {
namespace {

Json with_result(const char* result) {
    Json schema = actions_schema();
    schema["properties"]["action"]["items"]["anyOf"][1]["properties"]["result"] = Json::parse(result);
    return schema;
}

const Json& click_of(const Json& schema) {
    return schema["properties"]["action"]["items"]["anyOf"][0];
}

TEST_CASE("reply schema: the portable form drops keywords, and not fields of the same name") {
    const Json schema = portable_schema(actions_schema());
    CHECK(schema["properties"]["memory"] == Json{{"type", "string"}});
    CHECK(click_of(schema)["properties"].contains("description"));
    CHECK(click_of(schema)["required"] == Json::array({"action"}));
    CHECK(to_text(portable_schema({{"const", "done"}})) == R"({"enum":["done"],"type":"string"})");
    CHECK(portable_schema({{"$ref", "#/$defs/elsewhere"}}).empty());
    CHECK(portable_schema({{"patternProperties", Json::object()}, {"additionalProperties", false}}).empty());
}

TEST_CASE("reply schema: the compact form has each field once, with every type that it takes") {
    Json schema = actions_schema();
    schema["properties"]["action"]["items"]["anyOf"][1]["properties"]["index"] = {{"type", "string"}};
    CHECK(compact_schema(schema)["properties"]["action"]["items"] == Json::parse(R"({"type": "object", "properties": {
        "action": {"enum": ["click", "done"], "type": "string"}, "result": {"type": "string"},
        "index": {"anyOf": [{"type": "integer", "minimum": 0}, {"type": "string"}]}, "description": {"type": "string"},
        "button": {"enum": ["left", "right"], "type": "string"}}, "required": ["action"], "additionalProperties": false})"));
}

TEST_CASE("reply schema: a user's schema is strict only where that keeps its meaning") {
    const auto is_strict = [](const char* result) {
        return !contains(to_text(claude_schema(with_result(result)).value()), R"("result":{"type":"string"})");
    };
    CHECK(is_strict(R"({"type": "object", "properties": {"a": {"type": "number"}}, "required": ["a"],
                        "additionalProperties": false})"));
    for (const char* open : {"{}", "true", R"({"type": "object"})", R"({"type": "array"})", R"({"anyOf": 1})"}) {
        CHECK_FALSE(is_strict(open));
    }
}

}  // namespace
}  // namespace browser_agent::testing
