#include "vision/models/reply_schema.h"

#include <doctest/doctest.h>

#include "base/text.h"
#include "tests/vision/models/stand_in.h"

namespace browser_agent::testing {
namespace {

constexpr StrictLimits no_optional_fields{.optional_fields = 0, .union_fields = 100, .fields = 100, .depth = 10};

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

TEST_CASE("reply schema: optional fields beyond the limit become required and nullable") {
    const Json click = click_of(strict_schema(actions_schema(), no_optional_fields).value());
    CHECK(click["required"] == Json::array({"action", "index", "description", "button"}));
    CHECK(to_text(click["properties"]["index"]) == R"({"type":["integer","null"]})");
    CHECK(to_text(click["properties"]["button"]) ==
          R"({"anyOf":[{"enum":["left","right"],"type":"string"},{"type":"null"}]})");

    StrictLimits limits{.optional_fields = 3, .union_fields = 1, .fields = 100, .depth = 10};
    CHECK(click_of(strict_schema(actions_schema(), limits).value())["required"] == Json::array({"action", "button"}));
    limits.optional_fields = 2;
    CHECK_FALSE(strict_schema(actions_schema(), limits));
    CHECK_FALSE(strict_schema(actions_schema(), {.optional_fields = 9, .fields = 100, .depth = 2}));
}

TEST_CASE("reply schema: a user's schema is strict only where that keeps its meaning") {
    const auto is_strict = [](const char* result) {
        return strict_schema(with_result(result), no_optional_fields).has_value();
    };
    CHECK(is_strict(R"({"type": "object", "properties": {"a": {"type": "number"}}, "required": ["a"],
                        "additionalProperties": false})"));
    CHECK_FALSE(
        is_strict(R"({"type": "object", "properties": {"a": {"type": "number"}}, "additionalProperties": false})"));
    for (const char* open : {"{}", "true", R"({"type": "object"})", R"({"type": "array"})", R"({"anyOf": 1})"}) {
        CHECK_FALSE(is_strict(open));
    }
}

}  // namespace
}  // namespace browser_agent::testing
