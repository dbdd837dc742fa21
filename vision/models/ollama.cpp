#include "vision/models/ollama.h"

#include "base/json.h"

namespace browser_agent {

std::string find_ollama_vision_model(const Endpoint& ollama, const Environment& environment, const Progress& progress) {
    HttpClient http(environment);
    const auto ask = [&](const char* path, std::optional<std::string> body) {
        HttpRequest request{
            .url = ollama.url_of(path), .json_body = std::move(body), .route = ollama.route, .timeout = 3s};
        if (!ollama.api_key.empty()) request.headers["Authorization"] = "Bearer " + ollama.api_key;
        return parse_json(http.send(request, progress).body).value_or(Json());
    };
    const Json installed = ask("/api/tags", std::nullopt);
    for (const Json& model : member(installed, "models")) {
        // Ollama also lists models that run in its cloud; pages are not sent there unasked.
        if (model.contains("remote_host")) continue;
        auto name = text_at(model, "name");
        const Json details = ask("/api/show", to_text({{"model", name}}));
        const Json& capabilities = member(details, "capabilities");
        if (std::find(capabilities.begin(), capabilities.end(), "vision") != capabilities.end()) return name;
    }
    return {};
}

}  // namespace browser_agent
