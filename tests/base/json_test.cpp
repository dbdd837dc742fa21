#include "base/json.h"

#include "tests/base/failure.h"

namespace browser_agent {
namespace {

std::string nested(int depth) {
    return std::string(depth, '[') + std::string(depth, ']');
}

TEST_CASE("json: halves of surrogate pairs are repaired, and pairs kept") {
    CHECK(parse_json(R"("\ud83d \ude00 \ud83d\ude00 \\ud83d")") == Json("\uFFFD \uFFFD 😀 \\ud83d"));
    CHECK_FALSE(parse_json("{\"a\":"));
}

TEST_CASE("json: depth is limited, but brackets in strings do not count") {
    CHECK(parse_json(nested(max_json_depth)));
    CHECK_FALSE(parse_json(nested(max_json_depth + 1)));
    CHECK(parse_json("\"\\\"" + nested(1000) + '"'));
    CHECK_FAILS(parse_written_json(nested(100'000), "deep.json"), "deep.json nests deeper");
}

TEST_CASE("json: keys keep their order, unless there are so many that this would take long") {
    const auto counting_down = [](int fields) {
        std::string text = "{";
        while (fields > 0) text += fmt::format(R"("{:06}":{{"a:":"\ud800"}},)", fields--);
        return text + R"("last":1})";
    };
    CHECK(parse_json(counting_down(4000)).value().begin().key() == "004000");
    const Json wide = parse_json(counting_down(6000)).value();
    CHECK(wide.size() == 6001);
    CHECK(wide.begin().key() == "000001");
    CHECK_FALSE(parse_json(counting_down(6000) + "}"));
}

TEST_CASE("json: a written file may have comments, and its errors give the line but not the text") {
    CHECK(parse_written_json("// why\n{\"a\": 1 /* one */}", "file")["a"] == 1);
    const auto message = failure_of([] { return parse_written_json("{\n\"key\": \"hunter2\n}", "my.json"); });
    CHECK(contains(message, "my.json is not valid JSON"));
    CHECK(contains(message, "line "));
    CHECK_FALSE(contains(message, "hunter2"));
}

TEST_CASE("json: printing survives broken UTF-8") {
    CHECK(in_quotes("a\xff\n\"") == "\"a\uFFFD\\n\\\"\"");
}

TEST_CASE("json: a member of the wrong type gives the fallback") {
    const Json object{{"text", "a"}, {"huge", 1e30}, {"flag", true}};
    CHECK(text_at(object, "text") == "a");
    CHECK(text_at(object, "huge", "none") == "none");
    CHECK(number_at(object, "text", 2) == 2);
    CHECK(integer_at(object, "huge") == std::numeric_limits<int>::max());
    CHECK(flag_at(object, "flag"));
    CHECK(member(Json::array({1}), "text").is_null());
}

}  // namespace
}  // namespace browser_agent
