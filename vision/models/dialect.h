// One maker's API: how a prompt is written and an answer is read. Dialects do no I/O and keep no state.
#pragma once

#include <map>
#include <string>

#include "config/providers.h"
#include "vision/models/extras.h"
#include "vision/models/model.h"

namespace browser_agent {

struct Call {
    std::string model;  // Without the provider.
    std::string api_key;
    std::string reasoning_effort;
    bool at_custom_address = false;  // Some other server that speaks the dialect.
    Prompt prompt;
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
    std::string defect;                     // If set, why the answer is to be discarded and asked for again.
};

struct Dialect {
    WrittenCall (*write)(const Call& call, Extras& extras);
    // Takes any JSON that came with a 2xx status.
    Answer (*read)(const Json& body);
};

extern const Dialect openai_dialect;
extern const Dialect azure_dialect;
extern const Dialect openrouter_dialect;
extern const Dialect self_hosted_dialect;
extern const Dialect anthropic_dialect;
extern const Dialect gemini_dialect;

[[nodiscard]] inline const Dialect& dialect_of(Api api) {
    switch (api) {
        case Api::OpenAi: break;
        case Api::Azure: return azure_dialect;
        case Api::OpenRouter: return openrouter_dialect;
        case Api::SelfHosted: return self_hosted_dialect;
        case Api::Anthropic: return anthropic_dialect;
        case Api::Gemini: return gemini_dialect;
    }
    return openai_dialect;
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
