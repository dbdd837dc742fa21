#include <doctest/doctest.h>

#include "base/os/files.h"
#include "base/text.h"
#include "config/providers.h"
#include "tests/vision/models/stand_in.h"
#include "vision/models/dialect.h"

namespace browser_agent::testing {
namespace {

Answer read(const Dialect& dialect, const char* body) {
    return dialect.read(Json::parse(body));
}

TEST_CASE("models: each provider gets its own path and key") {
    const std::vector<std::array<std::string, 4>> rows{
        {"openai", "/v1/chat/completions", "authorization", "Bearer key-openai"},
        {"anthropic", "/v1/messages", "authorization", "Bearer key-anthropic"},
        {"google", "/v1beta/models/m:generateContent", "x-goog-api-key", "key-gemini"},
        {"azure", "/openai/v1/chat/completions", "api-key", "key-azure"},
        {"openrouter", "/chat/completions", "authorization", "Bearer key-openrouter"},
        {"ollama", "/api/chat", "authorization", ""}};
    for (const auto& [provider, path, header, key] : rows) {
        StandIn stand_in({refusal(401, "No.")});
        stand_in.options.model = provider + "/m";
        CHECK_THROWS(stand_in.ask());
        Request& request = stand_in.requests.at(0);
        CHECK(request.path == path);
        CHECK(request.headers[header] == key);
        CHECK_FALSE(contains(request.body, "temperature"));
    }
}

TEST_CASE("openai: history and page are separate messages, and the picture goes with the page") {
    StandIn stand_in;
    const Completion completion = stand_in.ask();
    CHECK(completion.text == "fine");
    CHECK(completion.model == "openai/scripted");
    const Json body = stand_in.body(0);
    REQUIRE(body["messages"].size() == 3);
    CHECK(body["messages"][1] == Json{{"role", "user"}, {"content", "The task."}});
    CHECK(body["messages"][2]["content"][1]["type"] == "image_url");
    CHECK(body["response_format"]["json_schema"]["strict"] == false);
    CHECK_FALSE(body.contains("reasoning_effort"));
}

TEST_CASE("openai: answers") {
    const auto finish = [](const Response& response) { return read(openai_dialect, response.body.c_str()).finish; };
    CHECK(finish(chat_answer(nullptr)) == Finish::Complete);
    CHECK(finish(chat_answer("{", "length")) == Finish::CutOff);
    CHECK(finish(chat_answer("", "content_filter")) == Finish::Refused);
    const Answer refused = read(openai_dialect, R"({"choices": [{"message": {"content": null, "refusal": "No."}}]})");
    CHECK(refused.finish == Finish::Refused);
    CHECK(refused.text == "No.");
    const Answer in_parts = read(openrouter_dialect, R"({"usage": {"cost": 0.25}, "choices": [{"message": {"content": [
        {"type": "thinking", "text": "Hm."}, {"type": "text", "text": "Yes"}]}}]})");
    CHECK(in_parts.text == "Yes");
    CHECK(in_parts.usage.cost_usd == 0.25);
}

TEST_CASE("anthropic: answers") {
    const Answer answer = read(anthropic_dialect, R"({"stop_reason": "end_turn",
        "content": [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Yes"}],
        "usage": {"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300,
                  "output_tokens": 7}})");
    CHECK(answer.text == "Yes");
    CHECK(answer.usage.input_tokens == 321);
    CHECK(answer.usage.cached_tokens == 20);
    CHECK(answer.usage.cache_write_tokens == 300);
    CHECK(answer.usage.output_tokens == 7);
    CHECK(read(anthropic_dialect, R"({"stop_reason": "max_tokens"})").finish == Finish::CutOff);
    CHECK(read(anthropic_dialect, R"({"stop_reason": "refusal", "stop_details": {"category": "bio"}})").text == "bio");
    CHECK(read(anthropic_dialect, R"({"content": [], "stop_reason": "schema_enforcement_failed"})").defect != "");
}

TEST_CASE("gemini: answers") {
    const Answer answer = read(gemini_dialect, R"({
        "candidates": [{"content": {"parts": [{"text": "Hm.", "thought": true}, {"text": "Y"}, {"text": "es"}]}}],
        "usageMetadata": {"promptTokenCount": 100, "cachedContentTokenCount": 40, "candidatesTokenCount": 3,
                          "thoughtsTokenCount": 20}})");
    CHECK(answer.text == "Yes");
    CHECK(answer.usage.cached_tokens == 40);
    CHECK(answer.usage.output_tokens == 23);
    const Answer blocked = read(gemini_dialect, R"({"promptFeedback": {"blockReason": "BLOCKLIST"}})");
    CHECK(blocked.finish == Finish::Refused);
    CHECK(blocked.text == "BLOCKLIST");
    CHECK(read(gemini_dialect, R"({"candidates": [{"finishReason": "SAFETY"}]})").finish == Finish::Refused);
    CHECK(read(gemini_dialect, R"({"candidates": [{"finishReason": "MAX_TOKENS"}]})").finish == Finish::CutOff);
    CHECK(read(gemini_dialect, R"({"candidates": [{"finishReason": "MALFORMED_RESPONSE"}]})").defect != "");
}

Json body_for(const Dialect& dialect, const Call& call, OptionalParameters::Names dropped = {}) {
    OptionalParameters extras(std::move(dropped));
    return dialect.write(call, extras).body;
}

TEST_CASE("models: OpenAI and Google are asked not to keep the request") {
    CHECK(body_for(openai_dialect, {.model = "o3"}).at("store") == false);
    CHECK(body_for(openai_dialect, {.model = "gpt-6-luna", .at_custom_address = true}).at("store") == false);
    CHECK(body_for(gemini_dialect, {.model = "m", .at_custom_address = true}).at("store") == false);
    CHECK(body_for(gemini_dialect, {.model = "m"}, {"`store`"}).at("store") == false);
}

TEST_CASE("openai: from GPT-5.6 on, only the system prompt is written to the cache") {
    const Prompt prompt = full_prompt({}, {8, 8});
    for (const char* model : {"gpt-5.6", "gpt-6-luna", "openai/gpt-6.2-sol"}) {
        const Json body = body_for(openai_dialect, {.model = model, .prompt = prompt});
        CHECK(body.at("prompt_cache_options").at("mode") == "explicit");
        CHECK(body["messages"][0]["content"].at(0).at("prompt_cache_breakpoint").at("mode") == "explicit");
        CHECK_FALSE(contains(to_text({body["messages"][1], body["messages"][2]}), "prompt_cache"));
    }
    for (const char* model : {"gpt-5.5", "gpt-4o", "gpt-35-turbo", "gpt-oss-120b", "mine"})
        CHECK_FALSE(contains(to_text(body_for(openai_dialect, {.model = model, .prompt = prompt})), "prompt_cache"));
}

TEST_CASE("models: the least reasoning is asked for in each maker's words, unless an effort is named") {
    Call call{.model = "m", .least_reasoning = true};
    CHECK(body_for(openai_dialect, call).at("reasoning_effort") == "none");
    CHECK(body_for(anthropic_dialect, call).at("output_config").at("effort") == "low");
    CHECK(body_for(gemini_dialect, call)["generationConfig"]["thinkingConfig"]["thinkingLevel"] == "MINIMAL");
    CHECK(body_for(gemini_dialect, call, {"minimal", "low"})["generationConfig"]["thinkingConfig"]["thinkingBudget"] ==
          0);
    CHECK(body_for(ollama_dialect, call).at("think") == false);
    call.reasoning_effort = "high";
    CHECK(body_for(openai_dialect, call).at("reasoning_effort") == "high");
    CHECK(body_for(ollama_dialect, call).at("think") == "high");
}

TEST_CASE("models: JSON of the wrong shape is a defect in every dialect") {
    for (const Provider& provider : providers()) {
        for (const char* body : {"null", "[1]", "{}", R"({"choices": 1, "candidates": "x", "usage": []})"}) {
            CHECK(read(dialect_of(provider.api), body).defect != "");
        }
    }
}

// tests/sdk_types/check sets the variable, and type-checks the bodies against the makers' SDKs.
TEST_CASE("models: request bodies carry the whole prompt") {
    Json bodies;
    for (const Provider& provider : providers()) {
        for (const OptionalParameters::Names& dropped :
             {OptionalParameters::Names{}, OptionalParameters::Names{schema_extra, "a system message"}}) {
            OptionalParameters extras(dropped);
            const char* model = provider.api == Api::OpenRouter ? "anthropic/claude" : "gpt-6-luna";
            const Call call{model, "key", "low", false, full_prompt({}, {8, 8})};
            const Json body = dialect_of(provider.api).write(call, extras).body;
            for (const auto& part : {call.prompt.system, call.prompt.background, call.prompt.current,
                                     to_base64(call.prompt.picture->bytes)}) {
                CHECK(contains(to_text(body), part));
            }
            CHECK(contains(ascii_lower(to_text(body)), "\"low\""));
            CHECK(contains(to_text(body), "\"click\"") == dropped.empty());
            bodies[std::string(provider.name)].push_back(body);
        }
    }
    if (const auto path = Environment::of_this_process().get("REQUEST_BODIES"))
        write_atomically(*path, to_text(bodies));
}

}  // namespace
}  // namespace browser_agent::testing
