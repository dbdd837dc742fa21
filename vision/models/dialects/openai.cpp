// OpenAI's Chat Completions API, and the servers that copy it.
#include <fmt/format.h>

#include "vision/models/dialect.h"
#include "vision/models/reply_schema.h"

namespace browser_agent {
namespace {

constexpr int hosted_output_limit = 16384;

// A server of one's own makes a grammar of the schema, which costs no tokens and which small models need whole.
// OpenAI's strict mode is not used: it takes four times the schema, and has the model spell out every unused field.
enum class SchemaMode : std::uint8_t { Compact, Portable, Claude };

// By the model, as resellers and gateways pass its maker's rules on.
SchemaMode mode_for(const Call& call, SchemaMode otherwise) {
    return contains(ascii_lower(call.model), "claude") ? SchemaMode::Claude : otherwise;
}

// 5.6 for "gpt-5.6-luna" and "openai/gpt-5.6", and 0 for a name of another kind.
double gpt_version(std::string_view model) {
    if (model.starts_with("openai/")) model.remove_prefix(model.find('/') + 1);
    const auto words = split(model, "-:");
    const double version = words.size() > 1 && words[0] == "gpt" ? parse_number(words[1]).value_or(0) : 0;
    return version == 35 ? 3.5 : version;  // Azure's spelling.
}

Json text_part(const std::string& text) {
    return {{"type", "text"}, {"text", text}};
}

Json messages_of(const std::string& system, const Prompt& prompt, OptionalParameters& extras) {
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
    add("system", system, "a system message", {"system role", "system message", "'system'", "developer instruction"});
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

// Null if the server takes none.
Json response_format(const Json& schema, SchemaMode mode, OptionalParameters& extras) {
    if (extras.use(schema_extra, {"response_format", "schema", "grammar", "structured output"})) {
        const auto strict = mode == SchemaMode::Claude ? claude_schema(schema) : std::nullopt;
        const auto lenient = mode == SchemaMode::Portable ? portable_schema : compact_schema;
        return {{"type", "json_schema"},
                {"json_schema",
                 {{"name", "reply"}, {"strict", strict.has_value()}, {"schema", strict ? *strict : lenient(schema)}}}};
    }
    if (extras.use("JSON mode", {"response_format", "json_object", "json mode"})) return {{"type", "json_object"}};
    return nullptr;
}

// Ends the cached prefix after the system prompt, which is all that stays the same from step to step.
void mark_system_message(Json& body, const char* field, Json mark) {
    Json& first = body["messages"][0];
    if (first["role"] != "system") return;
    first["content"] = Json::array({text_part(first["content"].get<std::string>())});
    first["content"][0][field] = std::move(mark);
}

WrittenCall write_chat(const Call& call, SchemaMode usual_mode, OptionalParameters& extras) {
    const Prompt& prompt = call.prompt;
    const SchemaMode mode = mode_for(call, usual_mode);
    const auto effort = effort_of(call, {"none", "minimal", "low"}, {"reasoning", "effort", "think"}, extras);
    const Json format = prompt.reply_schema.is_null() ? Json() : response_format(prompt.reply_schema, mode, extras);
    std::string system = prompt.system;
    if (mode == SchemaMode::Claude && flag_at(member(format, "json_schema"), "strict")) system += claude_schema_note;
    // Left to themselves, these models write the whole prompt to the cache, at 1.25 times the price, and never read it.
    const bool places_breakpoint = gpt_version(call.model) >= 5.6 && extras.use("prompt caching", {"prompt_cache"});

    WrittenCall written{.path = "/chat/completions",
                        .body = {{"model", call.model}, {"messages", messages_of(system, prompt, extras)}}};
    if (!call.api_key.empty()) written.headers["Authorization"] = "Bearer " + call.api_key;
    if (!effort.empty()) written.body["reasoning_effort"] = effort;
    if (!format.is_null()) written.body["response_format"] = format;
    if (places_breakpoint) {
        written.body["prompt_cache_options"] = {{"mode", "explicit"}};
        mark_system_message(written.body, "prompt_cache_breakpoint", {{"mode", "explicit"}});
    }
    return written;
}

void limit_output(Json& body, const char* field, int tokens, OptionalParameters& extras) {
    if (extras.use("the output limit", {"max_tokens", "max_completion_tokens"})) body[field] = tokens;
}

WrittenCall write_openai(const Call& call, OptionalParameters& extras) {
    WrittenCall written = write_chat(call, SchemaMode::Compact, extras);
    // A regional address or a gateway leads to OpenAI too. Other servers need not know these fields.
    if (call.at_custom_address && gpt_version(call.model) == 0) return written;
    limit_output(written.body, "max_completion_tokens", hosted_output_limit, extras);
    if (extras.use("`store`", {"store"})) written.body["store"] = false;
    return written;
}

WrittenCall write_azure(const Call& call, OptionalParameters& extras) {
    WrittenCall written = write_chat(call, SchemaMode::Compact, extras);
    written.headers.clear();
    if (!call.api_key.empty()) written.headers["api-key"] = call.api_key;
    limit_output(written.body, "max_completion_tokens", hosted_output_limit, extras);
    return written;
}

WrittenCall write_openrouter(const Call& call, OptionalParameters& extras) {
    WrittenCall written = write_chat(call, SchemaMode::Compact, extras);
    limit_output(written.body, "max_completion_tokens", hosted_output_limit, extras);
    // Anthropic's models cache only what is marked.
    if (contains(call.model, "anthropic/") && extras.use("prompt caching", {"cache_control"}))
        mark_system_message(written.body, "cache_control", {{"type", "ephemeral"}});
    return written;
}

WrittenCall write_self_hosted(const Call& call, OptionalParameters& extras) {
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
