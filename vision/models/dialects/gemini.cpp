// Google's generateContent API. It caches a repeated prefix of 4,096 tokens or more without being asked.
#include "base/text.h"
#include "vision/models/dialect.h"
#include "vision/models/reply_schema.h"

namespace browser_agent {
namespace {

constexpr int gemini_output_limit = 16384;

Json parts_of(const std::string& text) {
    return Json::array({{{"text", text}}});
}

Json contents_of(const Prompt& prompt) {
    Json parts = parts_of(prompt.current);
    if (prompt.picture) {
        parts.push_back(
            {{"inlineData", {{"mimeType", media_type(*prompt.picture)}, {"data", to_base64(prompt.picture->bytes)}}}});
    }
    Json contents = Json::array();
    if (!prompt.background.empty()) contents.push_back({{"role", "user"}, {"parts", parts_of(prompt.background)}});
    contents.push_back({{"role", "user"}, {"parts", std::move(parts)}});
    return contents;
}

Json generation_config(const Call& call, OptionalParameters& extras) {
    Json config = Json::object();
    if (extras.use("the output limit", {"maxoutputtokens", "max_output_tokens"}))
        config["maxOutputTokens"] = gemini_output_limit;
    // Models before Gemini 3 know no levels, only a budget.
    constexpr std::string_view no_budget = "a thinking budget of 0";
    if (const auto level = effort_of(call, {"minimal", "low", no_budget}, {"thinking"}, extras); !level.empty()) {
        config["thinkingConfig"] =
            level == no_budget ? Json{{"thinkingBudget", 0}} : Json{{"thinkingLevel", ascii_upper(level)}};
    }
    if (!call.prompt.reply_schema.is_null() && extras.use("JSON mode", {"json mode", "response_mime_type"})) {
        config["responseMimeType"] = "application/json";
        if (extras.use(schema_extra, {"schema"}))
            config["responseJsonSchema"] = compact_schema(call.prompt.reply_schema);
    }
    return config;
}

WrittenCall write_gemini(const Call& call, OptionalParameters& extras) {
    WrittenCall written{.path = "/v1beta/models/" + call.model + ":generateContent"};
    if (!call.api_key.empty()) written.headers["x-goog-api-key"] = call.api_key;
    Json& body = written.body;
    body["contents"] = contents_of(call.prompt);
    if (const std::string& system = call.prompt.system; !system.empty()) {
        if (extras.use("a system message", {"developer instruction", "system_instruction", "systeminstruction"})) {
            body["systemInstruction"] = {{"parts", parts_of(system)}};
        } else {
            Json& first_text = body["contents"][0]["parts"][0]["text"];
            first_text = system + "\n\n" + first_text.get<std::string>();
        }
    }
    body["generationConfig"] = generation_config(call, extras);
    // Newer projects keep every request, with its pages and pictures, unless told not to. Only a gateway may not know
    // it.
    if (!call.at_custom_address || extras.use("`store`", {"store"})) body["store"] = false;
    return written;
}

Answer read_gemini(const Json& body) {
    Answer answer;
    const Json& counts = member(body, "usageMetadata");
    answer.usage.input_tokens = count_at(counts, "promptTokenCount");
    answer.usage.cached_tokens = count_at(counts, "cachedContentTokenCount");
    answer.usage.output_tokens = count_at(counts, "candidatesTokenCount") + count_at(counts, "thoughtsTokenCount");

    const Json candidate = first_at(body, "candidates");
    for (const Json& part : member(member(candidate, "content"), "parts")) {
        if (!flag_at(part, "thought")) answer.text += text_at(part, "text");
    }
    const auto blocked = text_at(member(body, "promptFeedback"), "blockReason");
    const auto reason = text_at(candidate, "finishReason");
    if (!blocked.empty() || mentions(reason, {"SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED", "SPII", "LANGUAGE",
                                              "ESCALATION", "PUP_LIMITED", "MODEL_ARMOR"})) {
        answer.finish = Finish::Refused;
        answer.text = blocked.empty() ? reason : blocked;
    } else if (candidate.is_null()) {
        answer.defect = "the answer has no `candidates`";
    } else if (reason == "MAX_TOKENS" || reason == "CONTINUATION") {
        answer.finish = Finish::CutOff;
    } else if (!reason.empty() && reason != "STOP") {
        answer.defect = "the answer ended with " + reason;
    }
    return answer;
}

}  // namespace

const Dialect gemini_dialect{write_gemini, read_gemini};

}  // namespace browser_agent
