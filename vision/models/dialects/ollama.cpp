// Ollama's own chat API. Its copy of OpenAI's cannot set the context's size, and drops what does not fit in silence.
#include "vision/models/dialect.h"
#include "vision/models/reply_schema.h"

namespace browser_agent {
namespace {

Json ollama_messages(const Prompt& prompt) {
    Json messages = Json::array();
    if (!prompt.system.empty()) messages.push_back({{"role", "system"}, {"content", prompt.system}});
    if (!prompt.background.empty()) messages.push_back({{"role", "user"}, {"content", prompt.background}});
    messages.push_back({{"role", "user"}, {"content", prompt.current}});
    if (prompt.picture) messages.back()["images"] = Json::array({to_base64(prompt.picture->bytes)});
    return messages;
}

WrittenCall write_ollama(const Call& call, OptionalParameters& extras) {
    // Without `truncate` and `shift`, a prompt or a reply that outgrows the context pushes the task out of it.
    WrittenCall written{
        .path = "/api/chat",
        .body = {{"model", call.model},
                 {"messages", ollama_messages(call.prompt)},
                 {"stream", false},
                 {"truncate", false},
                 {"shift", false},
                 {"options", {{"num_ctx", call.context_tokens}, {"num_predict", self_hosted_output_limit}}}}};
    if (!call.api_key.empty()) written.headers["Authorization"] = "Bearer " + call.api_key;
    // gpt-oss ignores a request not to think.
    const std::string_view least = contains(call.model, "gpt-oss") ? "low" : "none";
    if (const auto effort = effort_of(call, {least}, {"think"}, extras); !effort.empty())
        written.body["think"] = effort == "none" ? Json(false) : Json(effort);
    if (const Json& schema = call.prompt.reply_schema; !schema.is_null()) {
        if (extras.use(schema_extra, {"format", "schema", "grammar"})) {
            written.body["format"] = portable_schema(schema);
        } else if (extras.use("JSON mode", {"format"})) {
            written.body["format"] = "json";
        }
    }
    return written;
}

Answer read_ollama(const Json& body) {
    Answer answer{.text = text_at(member(body, "message"), "content")};
    answer.usage.input_tokens = count_at(body, "prompt_eval_count");
    answer.usage.output_tokens = count_at(body, "eval_count");
    if (!member(body, "message").is_object()) {
        answer.defect = "the answer has no `message`";
    } else if (text_at(body, "done_reason") == "length" || !flag_at(body, "done", true)) {
        answer.finish = Finish::CutOff;
    }
    return answer;
}

}  // namespace

const Dialect ollama_dialect{write_ollama, read_ollama};

}  // namespace browser_agent
