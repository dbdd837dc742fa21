// Anthropic's Messages API.
#include "vision/models/dialect.h"
#include "vision/models/reply_schema.h"

namespace browser_agent {
namespace {

constexpr int anthropic_output_limit = 16384;
constexpr int output_limit_of_older_models = 4096;

Json text_block(const std::string& text) {
    return {{"type", "text"}, {"text", text}};
}

Json anthropic_messages(const Prompt& prompt) {
    Json content = Json::array();
    // Anthropic advises pictures before the text that speaks of them.
    if (prompt.picture) {
        const Json source{{"type", "base64"},
                          {"media_type", media_type(*prompt.picture)},
                          {"data", to_base64(prompt.picture->bytes)}};
        content.push_back({{"type", "image"}, {"source", source}});
    }
    content.push_back(text_block(prompt.current));
    Json messages = Json::array();
    if (!prompt.background.empty()) messages.push_back({{"role", "user"}, {"content", prompt.background}});
    messages.push_back({{"role", "user"}, {"content", std::move(content)}});
    return messages;
}

WrittenCall write_anthropic(const Call& call, OptionalParameters& extras) {
    const Prompt& prompt = call.prompt;
    WrittenCall written{.path = "/v1/messages", .headers = {{"anthropic-version", "2026-10-21"}}};
    if (!call.api_key.empty()) written.headers["Authorization"] = "Bearer " + call.api_key;
    Json& body = written.body;
    body["model"] = call.model;
    body["max_tokens"] =
        extras.use("long replies", {"max_tokens"}) ? anthropic_output_limit : output_limit_of_older_models;
    if (!prompt.system.empty()) {
        // The history changes with each step, so marking more would pay for cache writes that are never read.
        body["system"] = Json::array({text_block(prompt.system)});
        if (extras.use("prompt caching", {"cache_control"}))
            body["system"][0]["cache_control"] = {{"type", "ephemeral"}};
    }
    body["messages"] = anthropic_messages(prompt);
    // The newer models answer 400 to thinking that is turned off, so the least is the lowest effort.
    if (const auto effort = effort_of(call, {"low"}, {"effort"}, extras); !effort.empty())
        body["output_config"]["effort"] = effort;
    const auto schema = claude_schema(prompt.reply_schema);
    if (schema && extras.use(schema_extra, {"output_config", "output format", "schema", "grammar"})) {
        body["output_config"]["format"] = {{"type", "json_schema"}, {"schema", *schema}};
        if (!prompt.system.empty()) body["system"][0]["text"] = prompt.system + std::string(claude_schema_note);
    }
    return written;
}

Answer read_anthropic(const Json& body) {
    Answer answer;
    const Json& counts = member(body, "usage");
    Usage& usage = answer.usage;
    usage.cached_tokens = count_at(counts, "cache_read_input_tokens");
    usage.cache_write_tokens = count_at(counts, "cache_creation_input_tokens");
    usage.input_tokens = count_at(counts, "input_tokens") + usage.cached_tokens + usage.cache_write_tokens;
    usage.output_tokens = count_at(counts, "output_tokens");

    for (const Json& block : member(body, "content")) {
        if (text_at(block, "type") == "text") answer.text += text_at(block, "text");
    }
    const auto reason = text_at(body, "stop_reason");
    if (reason == "refusal") {
        const Json& details = member(body, "stop_details");
        answer.finish = Finish::Refused;
        const auto category = text_at(details, "category", reason);
        answer.asked_for_reasoning = category == "reasoning_extraction";
        const auto explanation = text_at(details, "explanation");
        answer.text = explanation.empty() ? category : category + ": " + explanation;
    } else if (reason == "max_tokens" || reason == "model_context_window_exceeded") {
        answer.finish = Finish::CutOff;
    } else if (reason == "schema_enforcement_failed") {
        answer.defect = reason;
    } else if (!body.contains("content")) {
        answer.defect = "the answer has no `content`";
    }
    return answer;
}

}  // namespace

const Dialect anthropic_dialect{write_anthropic, read_anthropic};

}  // namespace browser_agent
