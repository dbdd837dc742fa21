// OpenAI's Chat Completions API, and the servers that copy it.
#include <fmt/format.h>

#include "vision/models/dialect.h"
#include "vision/models/reply_schema.h"

namespace browser_agent {
namespace {

constexpr StrictLimits strict_limits{.optional_fields = 0, .union_fields = 5000, .fields = 5000, .depth = 10};
constexpr int hosted_output_limit = 16384;
// A small model can repeat itself for ever, and slowly.
constexpr int self_hosted_output_limit = 4096;

// Strict mode makes the model spell out every unused field, so only OpenAI's models, which need it, get it.
enum class SchemaMode : std::uint8_t { StrictIfPossible, Portable };

Json text_part(const std::string& text) {
    return {{"type", "text"}, {"text", text}};
}

Json messages_of(const Prompt& prompt, Extras& extras) {
    Json messages = Json::array();
    std::string leading;  // What this server does not take as a message of its own.
    const auto add = [&](const char* role, const std::string& text, std::string_view extra, Cues cues) {
        if (text.empty()) return;
        if (extras.use(extra, std::move(cues))) {
            messages.push_back({{"role", role}, {"content", std::exchange(leading, "") + text}});
        } else {
            leading += text + "\n\n";
        }
    };
    add("system", prompt.system, "a system message",
        {"system role", "system message", "'system'", "developer instruction"});
    add("user", prompt.background, "two user messages in a row", {"alternat", "consecutive", "successive"});

    Json content = leading + prompt.current;
    if (prompt.picture) {
        const auto url =
            fmt::format("data:{};base64,{}", media_type(*prompt.picture), to_base64(prompt.picture->bytes));
        content =
            Json::array({text_part(leading + prompt.current), {{"type", "image_url"}, {"image_url", {{"url", url}}}}});
    }
    messages.push_back({{"role", "user"}, {"content", std::move(content)}});
    return messages;
}

void ask_for_json(Json& body, const Json& schema, SchemaMode mode, Extras& extras) {
    if (extras.use(schema_extra, {"response_format", "schema", "grammar", "structured output"})) {
        const auto strict = mode == SchemaMode::Portable ? std::nullopt : strict_schema(schema, strict_limits);
        body["response_format"] = {{"type", "json_schema"},
                                   {"json_schema",
                                    {{"name", "reply"},
                                     {"strict", strict.has_value()},
                                     {"schema", strict ? *strict : portable_schema(schema)}}}};
    } else if (extras.use("JSON mode", {"response_format", "json_object", "json mode"})) {
        body["response_format"] = {{"type", "json_object"}};
    }
}

WrittenCall write_chat(const Call& call, SchemaMode mode, Extras& extras) {
    WrittenCall written{.path = "/chat/completions",
                        .body = {{"model", call.model}, {"messages", messages_of(call.prompt, extras)}}};
    if (!call.api_key.empty()) written.headers["Authorization"] = "Bearer " + call.api_key;
    if (!call.reasoning_effort.empty() && extras.use("the reasoning effort", {"reasoning", "effort", "think"})) {
        written.body["reasoning_effort"] = call.reasoning_effort;
    }
    if (!call.prompt.reply_schema.is_null()) ask_for_json(written.body, call.prompt.reply_schema, mode, extras);
    return written;
}

void limit_output(Json& body, const char* field, int tokens, Extras& extras) {
    if (extras.use("the output limit", {"max_tokens", "max_completion_tokens"})) body[field] = tokens;
}

WrittenCall write_openai(const Call& call, Extras& extras) {
    WrittenCall written = write_chat(call, SchemaMode::StrictIfPossible, extras);
    if (call.at_custom_address) return written;
    limit_output(written.body, "max_completion_tokens", hosted_output_limit, extras);
    if (extras.use("`store`", {"store"})) written.body["store"] = false;
    return written;
}

WrittenCall write_azure(const Call& call, Extras& extras) {
    WrittenCall written = write_chat(call, SchemaMode::StrictIfPossible, extras);
    written.headers.clear();
    if (!call.api_key.empty()) written.headers["api-key"] = call.api_key;
    limit_output(written.body, "max_completion_tokens", hosted_output_limit, extras);
    return written;
}

WrittenCall write_openrouter(const Call& call, Extras& extras) {
    const auto mode = call.model.starts_with("openai/") ? SchemaMode::StrictIfPossible : SchemaMode::Portable;
    WrittenCall written = write_chat(call, mode, extras);
    limit_output(written.body, "max_completion_tokens", hosted_output_limit, extras);
    Json& first = written.body["messages"][0];
    // Anthropic's models cache only what is marked.
    if (call.model.starts_with("anthropic/") && first["role"] == "system" &&
        extras.use("prompt caching", {"cache_control"})) {
        first["content"] = Json::array({text_part(call.prompt.system)});
        first["content"][0]["cache_control"] = {{"type", "ephemeral"}};
    }
    return written;
}

WrittenCall write_self_hosted(const Call& call, Extras& extras) {
    WrittenCall written = write_chat(call, SchemaMode::Portable, extras);
    limit_output(written.body, "max_tokens", self_hosted_output_limit, extras);
    return written;
}

Usage read_usage(const Json& usage) {
    const Json& details = member(usage, "prompt_tokens_details");
    const Json& cost = member(usage, "cost");
    const auto input = count_at(usage, "prompt_tokens");
    return {.input_tokens = input,
            .cached_tokens = count_at(details, "cached_tokens"),
            .cache_write_tokens = count_at(details, "cache_write_tokens"),
            // Some servers count reasoning in the total alone.
            .output_tokens =
                std::max(count_at(usage, "completion_tokens"), input > 0 ? count_at(usage, "total_tokens") - input : 0),
            .cost_usd = cost.is_number() && cost >= 0 ? std::optional(cost.get<double>()) : std::nullopt};
}

std::string text_of(const Json& content) {
    if (content.is_string()) return content.get<std::string>();
    std::string text;
    for (const Json& part : content) {
        if (text_at(part, "type") == "text") text += text_at(part, "text");
    }
    return text;
}

Answer read_chat(const Json& body) {
    const Json choice = first_at(body, "choices");
    const Json& message = member(choice, "message");
    const auto reason = text_at(choice, "finish_reason");
    Answer answer{.text = text_of(member(message, "content")), .usage = read_usage(member(body, "usage"))};
    if (const auto refusal = text_at(message, "refusal"); !refusal.empty() || reason == "content_filter") {
        answer.finish = Finish::Refused;
        answer.text = refusal.empty() ? reason : refusal;
    } else if (reason == "length") {
        answer.finish = Finish::CutOff;
    } else if (reason == "error") {
        answer.defect = text_at(member(choice, "error"), "message", "the model failed while answering");
    } else if (choice.is_null()) {
        answer.defect = "the answer has no `choices`";
    }
    return answer;
}

}  // namespace

const Dialect openai_dialect{write_openai, read_chat};
const Dialect azure_dialect{write_azure, read_chat};
const Dialect openrouter_dialect{write_openrouter, read_chat};
const Dialect self_hosted_dialect{write_self_hosted, read_chat};

}  // namespace browser_agent
