// The request that a run sends to each provider, against the rules that its maker documents for reply schemas.
#include <doctest/doctest.h>

#include <set>

#include "agent/actions/table.h"
#include "agent/loop/reply.h"
#include "agent/loop/system_prompt.h"
#include "base/json/schema.h"
#include "base/text.h"
#include "config/providers.h"
#include "tests/vision/models/stand_in.h"
#include "vision/models/reply_schema.h"

namespace browser_agent::testing {
namespace {

// Counted here, and not by the code that writes the schemas.
struct Census {
    explicit Census(const Json& schema) { count(schema); }

    void count(const Json& schema) {
        for (const auto& [keyword, unused] : schema.items()) keywords.insert(keyword);
        untyped += !schema.contains("type") && !schema.contains("anyOf") ? 1 : 0;
        beside_any_of += schema.contains("anyOf") && schema.size() > 1 ? 1 : 0;
        unions += schema.contains("anyOf") || member(schema, "type").is_array() ? 1 : 0;
        for (const Json& choice : member(schema, "anyOf")) count(choice);
        if (schema.contains("items")) count(schema["items"]);
        if (!contains(to_text(member(schema, "type")), "object")) return;
        open_objects += member(schema, "additionalProperties") == false ? 0 : 1;
        const Json& properties = member(schema, "properties");
        optional += std::ssize(properties) - std::ssize(member(schema, "required"));
        for (const Json& field : properties) count(field);
    }

    std::set<std::string> keywords;
    std::ptrdiff_t optional = 0;
    int unions = 0;
    int untyped = 0;
    int beside_any_of = 0;
    int open_objects = 0;
};

void check_keywords(const Census& census, std::set<std::string> more) {
    more.insert({"type", "properties", "required", "additionalProperties", "items", "enum", "anyOf"});
    for (const std::string& keyword : census.keywords) CHECK_MESSAGE(more.contains(keyword), keyword);
}

void check_strict(const Json& schema) {
    const Census census(schema);
    CHECK(schema.at("type") == "object");
    CHECK(census.open_objects == 0);
    CHECK(census.untyped == 0);
    CHECK(census.beside_any_of == 0);
    check_keywords(census, {});
}

// https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules
void check_anthropic_rules(const Json& schema) {
    check_strict(schema);
    CHECK(Census(schema).optional <= 24);
    CHECK(Census(schema).unions <= 16);
}

// Gemini's `responseJsonSchema` lists these keywords, and llama.cpp's grammars, which Ollama uses too, know them all.
void check_lenient_rules(const Json& schema) {
    CHECK(schema.at("type") == "object");
    CHECK(Census(schema).beside_any_of == 0);
    check_keywords(Census(schema), {"minimum", "maximum", "minItems", "maxItems"});
}

Json first_request(const std::string& model, const Options& given = {}) {
    StandIn stand_in({refusal(401, "No.")});
    stand_in.options = given;
    stand_in.options.model = model;
    const Resources resources{.options = stand_in.options};
    const auto write = [&](const PromptLimits&) {
        return Prompt{system_prompt(resources), "The task.", "The page.", std::nullopt, reply_schema(resources)};
    };
    CHECK_THROWS((void)stand_in.open().main->ask(write, Progress(60s)));
    return stand_in.body(0);
}

Json chat_schema(const Json& body, bool strict) {
    const Json& format = body.at("response_format").at("json_schema");
    CHECK(format.at("strict") == strict);
    return format.at("schema");
}

Json anthropic_schema(const Options& options = {}) {
    return first_request("anthropic", options).at("output_config").at("format").at("schema");
}

Json result_with_optional_fields(int count) {
    Json schema{{"type", "object"}, {"additionalProperties", false}};
    for (int number = 0; number < count; ++number) schema["properties"][fmt::format("f{}", number)]["type"] = "number";
    return schema;
}

TEST_CASE("default requests: each provider's schema keeps to its maker's rules") {
    check_anthropic_rules(anthropic_schema());
    for (const char* model : {"openrouter/anthropic/claude-haiku-5.5", "openai/claude-behind-a-gateway"})
        check_anthropic_rules(chat_schema(first_request(model), true));
    for (const char* model : {"openai", "azure", "openrouter"})
        check_lenient_rules(chat_schema(first_request(model), false));
    check_lenient_rules(first_request("google").at("generationConfig").at("responseJsonSchema"));
    check_lenient_rules(chat_schema(first_request("openrouter/google/gemini-3.8-flash"), false));
    check_lenient_rules(first_request("ollama/seer").at("format"));
}

TEST_CASE("default requests: the prompt and the schema stay small") {
    const Json body = first_request("openai/scripted");
    const std::string fixed = text_at(body["messages"][0], "content") + to_text(body["response_format"]);
    CHECK(characters(fixed).size() <= 6500);
}

TEST_CASE("default requests: the compact schema lets each action be written in the order that the prompt shows") {
    Options options;
    options.allow_evaluate = true;
    options.tools = {{.name = "lookup"}};
    options.uploads = {"/dev/null"};
    const Json schema = compact_schema(reply_schema({.options = options}));
    std::vector<std::string> order;
    for (const auto& [name, unused] : schema["properties"]["action"]["items"]["properties"].items())
        order.push_back(name);
    for (const ActionSpec* action : offered_actions({.options = options})) {
        auto place = order.begin();
        for (const Field& field : action->fields) place = std::find(place, order.end(), field.name);
        CHECK_MESSAGE((place != order.end()), std::string(action->name));
    }
}

TEST_CASE("default requests: Claude's schema keeps to the rules with every action and any schema for the result") {
    Options options;
    options.allow_evaluate = true;
    options.tools = {{.name = "lookup"}};
    for (const Json& result :
         {Json(), Json{{"type", "object"}}, result_with_optional_fields(24), result_with_optional_fields(25)}) {
        options.output_schema = result;
        const Json schema = anthropic_schema(options);
        check_anthropic_rules(schema);
        CHECK(contains(to_text(schema), "\"f23\"") == (result == result_with_optional_fields(24)));
        for (const ActionSpec* action : offered_actions({.options = options})) {
            CHECK(contains(to_text(schema), in_quotes(action->name)));
            for (const Field& field : action->fields) CHECK(contains(to_text(schema), in_quotes(field.name)));
        }
    }
}

TEST_CASE("default requests: the form that Claude is shown fits its schema, and is read as the usual one") {
    const std::string example = R"({"action":"type","params":[{"index":12},{"text":"tea"}]})";
    CHECK(contains(text_at(first_request("anthropic")["system"][0], "text"), example));
    CHECK(contains(text_at(first_request("openrouter/anthropic/claude-haiku-5.5")["messages"][0]["content"][0], "text"),
                   example));
    CHECK_FALSE(contains(to_text(first_request("openai")), "params"));
    const std::string reply = R"({"memory":"m","next_goal":"g","action":[)" + example + "]}";
    CHECK(schema_violations(anthropic_schema(), Json::parse(reply)) == "");
    CHECK(to_text(parse_reply(reply).actions) == R"([{"action":"type","index":12,"text":"tea"}])");
}

TEST_CASE("default requests: all ask for the memory, and none for reasoning in the reply") {
    const auto check = [](const std::string& asked) {
        CHECK(contains(asked, "\"memory\""));
        for (const std::string word : {"think", "reasoning", "evaluation", "effort"})
            CHECK_FALSE_MESSAGE(contains(ascii_lower(asked), word), word);
    };
    for (const Provider& provider : providers()) {
        if (provider.hosting != Hosting::Local) check(to_text(first_request(std::string(provider.name) + "/m")));
    }
    Options without_thinking;
    without_thinking.use_thinking = false;
    check(system_prompt({.options = without_thinking}));
    check(to_text(reply_schema({.options = without_thinking})));
}

}  // namespace
}  // namespace browser_agent::testing
