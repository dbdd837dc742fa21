#include "tests/vision/models/stand_in.h"

namespace browser_agent::testing {

Response chat_answer(const Json& content, const std::string& finish_reason) {
    const Json choice{{"message", {{"content", content}}}, {"finish_reason", finish_reason}};
    const Json usage{
        {"prompt_tokens", 1000}, {"completion_tokens", 50}, {"prompt_tokens_details", {{"cached_tokens", 400}}}};
    return {to_text({{"choices", Json::array({choice})}, {"usage", usage}})};
}

Response refusal(int status, const std::string& message, Json more) {
    more["message"] = message;
    return {to_text({{"error", more}}), status, {{"Retry-After", "0"}}};
}

Json actions_schema() {
    return Json::parse(R"({
        "type": "object", "required": ["action"], "additionalProperties": false,
        "properties": {
            "memory": {"type": "string", "description": "What to keep", "maxLength": 40},
            "action": {"type": "array", "minItems": 1, "maxItems": 3, "items": {"anyOf": [
                {"type": "object", "required": ["action"], "additionalProperties": false, "properties": {
                    "action": {"enum": ["click"]}, "index": {"type": "integer", "minimum": 0},
                    "description": {"type": "string"}, "button": {"enum": ["left", "right"]}}},
                {"type": "object", "required": ["action", "result"], "additionalProperties": false, "properties": {
                    "action": {"const": "done"}, "result": {"type": "string"}}}]}}}})");
}

Prompt full_prompt(const PromptLimits& fit, Size viewport) {
    return {"Answer in JSON.", "The task.", fmt::format("The page, shrunk {} times.", fit.shrink_level),
            Bitmap(viewport).encode(PictureFormat::Jpeg), actions_schema()};
}

Error error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error;
    }
    throw std::logic_error("No Error was thrown.");
}

StandIn::StandIn(std::deque<Response> script)
    : otherwise([](const Request&) { return chat_answer(); }),
      script_(std::move(script)),
      server_([this](const Request& request) {
          const std::scoped_lock lock(mutex_);
          requests.push_back(request);
          if (script_.empty()) return otherwise(request);
          Response next = script_.front();
          script_.pop_front();
          return next;
      }) {
    options.model = "openai/scripted";
    options.viewport = {320, 320};
    environment.variables = {{"OPENAI_BASE_URL", url() + "/v1"},
                             {"OPENAI_API_KEY", "key-openai"},
                             {"ANTHROPIC_BASE_URL", url()},
                             {"ANTHROPIC_API_KEY", "key-anthropic"},
                             {"GOOGLE_GEMINI_BASE_URL", url()},
                             {"GEMINI_API_KEY", "key-gemini"},
                             {"OPENROUTER_BASE_URL", url()},
                             {"OPENROUTER_API_KEY", "key-openrouter"},
                             {"AZURE_OPENAI_ENDPOINT", url()},
                             {"AZURE_OPENAI_API_KEY", "key-azure"},
                             {"OLLAMA_HOST", url()},
                             {"HF_ENDPOINT", url()}};
}

Models StandIn::open() {
    const Log log(LogLevel::Debug, [this](LogLevel, std::string_view message) {
        const std::scoped_lock lock(mutex_);
        logged += std::string(message) + "\n";
    });
    return open_models(options, environment, log, person, Progress(60s));
}

Completion StandIn::ask(Model& model) const {
    return model.ask([this](const PromptLimits& fit) { return full_prompt(fit, options.viewport); }, Progress(60s));
}

}  // namespace browser_agent::testing
