// One maker's API: how a prompt is written and an answer is read. Dialects do no I/O and keep no state.
#pragma once

#include <map>
#include <string>

#include "config/providers.h"
#include "vision/models/model.h"
#include "vision/models/optional_parameters.h"

namespace browser_agent {

struct Call {
    std::string model;  // Without the provider.
    std::string api_key;
    std::string reasoning_effort;
    bool at_custom_address = false;  // Some other server that speaks the dialect.
    Prompt prompt;
    bool least_reasoning = false;     // Counts only without a `reasoning_effort`.
    std::int64_t context_tokens = 0;  // For a server that sizes its context by the request.
};

struct WrittenCall {
    std::string path;  // Below the base URL.
    std::map<std::string, std::string> headers;
    Json body;
};

struct Answer {
    std::string text;
    Finish finish = Finish::Complete;
    Usage usage{.cost_usd = std::nullopt};  // As far as the server reported it.
    bool asked_for_reasoning = false;       // The refusal is of the prompt's wording, and no case for another model.
    std::string defect;                     // If set, why the answer is to be discarded and asked for again.
};

struct Dialect {
    WrittenCall (*write)(const Call& call, OptionalParameters& extras);
    // Takes any JSON that came with a 2xx status.
    Answer (*read)(const Json& body);
};

extern const Dialect openai_dialect;
extern const Dialect azure_dialect;
extern const Dialect openrouter_dialect;
extern const Dialect self_hosted_dialect;
extern const Dialect anthropic_dialect;
extern const Dialect gemini_dialect;
extern const Dialect ollama_dialect;

// A small model can repeat itself for ever, and slowly.
inline constexpr int self_hosted_output_limit = 4096;

[[nodiscard]] inline const Dialect& dialect_of(Api api) {
    switch (api) {
        case Api::OpenAi: break;
        case Api::Azure: return azure_dialect;
        case Api::OpenRouter: return openrouter_dialect;
        case Api::SelfHosted: return self_hosted_dialect;
        case Api::Anthropic: return anthropic_dialect;
        case Api::Gemini: return gemini_dialect;
        case Api::Ollama: return ollama_dialect;
    }
    return openai_dialect;
}

// The effort that the user named, or else the first of `least_first` that the model has not rejected. Empty for none.
[[nodiscard]] inline std::string_view effort_of(const Call& call, const std::vector<std::string_view>& least_first,
                                                const Cues& cues, OptionalParameters& extras) {
    if (!call.reasoning_effort.empty())
        return extras.use("the reasoning effort", cues) ? std::string_view(call.reasoning_effort) : "";
    if (!call.least_reasoning) return "";
    const auto found = std::ranges::find_if(least_first, [&](auto level) { return extras.try_out(level, cues); });
    return found == least_first.end() ? "" : *found;
}

[[nodiscard]] inline std::string_view media_type(const Picture& picture) {
    return picture.format == PictureFormat::Png ? "image/png" : "image/jpeg";
}

// The first element, or null if there is none or the member is no list.
[[nodiscard]] inline Json first_at(const Json& object, std::string_view key) {
    const Json& list = member(object, key);
    return list.is_array() && !list.empty() ? list.front() : Json();
}

}  // namespace browser_agent
