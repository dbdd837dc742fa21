#include "vision/models/endpoint.h"

#include "base/error.h"
#include "base/json.h"
#include "base/net/url.h"
#include "base/text.h"
#include "vision/models/ollama.h"

namespace browser_agent {
namespace {

std::string_view provider_part(std::string_view name) {
    return name.substr(0, name.find('/'));
}

const Provider& provider_of(std::string_view name) {
    std::vector<std::string> names;
    for (const Provider& provider : providers()) {
        if (provider.name == provider_part(name)) return provider;
        names.emplace_back(provider.name);
    }
    throw Error(Code::BadInput,
                "The model {} names no provider. Write PROVIDER/MODEL, with one of {}; for any other server that is "
                "compatible with OpenAI's, write openai/MODEL and give --base-url.",
                in_quotes(name), join(names, ", "));
}

std::string key_in(const Environment& environment, const Provider& provider) {
    for (const auto variable : provider.key_variables) {
        if (auto key = environment.get(variable)) return *key;
    }
    return {};
}

void set_address(Endpoint& endpoint, std::string address) {
    const Provider& provider = *endpoint.provider;
    if (address.empty()) address = provider.default_url;
    if (address.empty()) {
        throw Error(Code::BadInput, "{} needs an address. Set {} or give --base-url.", endpoint.name(),
                    provider.url_variable);
    }
    if (const auto mark = address.find('?'); mark != std::string::npos) {
        endpoint.query = address.substr(mark);
        address.erase(mark);
    }
    while (address.ends_with('/')) address.pop_back();
    if (address.ends_with("/chat/completions")) address.erase(address.rfind("/chat/"));
    endpoint.base_url = provider.complete_url != nullptr ? provider.complete_url(address) : address;
    const auto origin = http_origin(endpoint.base_url);
    if (!origin) {
        throw Error(Code::BadInput, "The address of {} is no http or https URL. Check --base-url and {}.",
                    provider.name, provider.url_variable);
    }
    endpoint.at_custom_address = origin != http_origin(std::string(provider.default_url));
    const std::string host = Url::parse(*origin).value().host;
    if (provider.hosting == Hosting::Ollama && (is_loopback(host) || host == "0.0.0.0")) endpoint.route = Route::Direct;
}

void set_key(Endpoint& endpoint, std::string_view key) {
    const Provider& provider = *endpoint.provider;
    endpoint.api_key = trim(key);
    if (std::ranges::any_of(endpoint.api_key, [](unsigned char c) { return c < ' ' || c > '~'; })) {
        throw Error(Code::BadInput, "The API key for {} has a line break or another odd character. Copy it again.",
                    provider.name);
    }
    if (endpoint.api_key.empty() && provider.hosting == Hosting::Service && !endpoint.at_custom_address) {
        throw Error(Code::ModelUnavailable,
                    "{} needs an API key. Set {}, or use --model local, which needs no account.", endpoint.name(),
                    provider.key_variables.front());
    }
}

// As find_endpoint, but leaves Ollama's model empty if the name has none.
Endpoint locate(std::string_view name, const Options& options, const Environment& environment) {
    const Provider& provider = provider_of(name);
    Endpoint endpoint{.provider = &provider,
                      .model = std::string(name.substr(std::min(name.size(), provider.name.size() + 1)))};
    if (endpoint.model.empty()) endpoint.model = provider.default_model;
    const bool options_apply = provider_part(options.model) == provider.name;
    if (provider.hosting == Hosting::Local) {
        if (!options_apply || options.base_url.empty()) return endpoint;
        throw Error(Code::BadInput,
                    "A local model starts its own server. For one that already runs, use --model openai/NAME with "
                    "--base-url.");
    }
    const auto option_or = [&](const std::string& option, const std::string& otherwise) {
        return options_apply && !option.empty() ? option : otherwise;
    };
    set_address(endpoint, option_or(options.base_url, environment.get(provider.url_variable).value_or("")));
    set_key(endpoint, option_or(options.api_key, key_in(environment, provider)));
    return endpoint;
}

}  // namespace

std::string Endpoint::url_of(std::string_view path) const {
    return fmt::format("{}{}{}", base_url, path, query);
}

Endpoint find_endpoint(std::string_view name, const Options& options, const Environment& environment,
                       const Progress& progress) {
    Endpoint endpoint = locate(name, options, environment);
    if (endpoint.model.empty()) endpoint.model = find_ollama_vision_model(endpoint, environment, progress);
    if (endpoint.model.empty()) {
        throw Error(Code::ModelUnavailable,
                    "No Ollama with a vision model answers at {}. Run `ollama serve` and `ollama pull qwen3.5:4b`, or "
                    "name a model: ollama/NAME.",
                    http_origin(endpoint.base_url).value_or(""));
    }
    return endpoint;
}

Endpoint find_main_endpoint(const Options& options, const Environment& environment, const Progress& progress) {
    if (!options.model.empty()) return find_endpoint(options.model, options, environment, progress);
    if (!options.base_url.empty() || !options.api_key.empty()) {
        throw Error(Code::BadInput, "--base-url and --api-key need --model PROVIDER/MODEL, to say whose they are.");
    }
    for (const Provider& provider : providers()) {
        if (!key_in(environment, provider).empty()) return locate(provider.name, options, environment);
    }
    Endpoint ollama = locate("ollama", options, environment);
    ollama.model = find_ollama_vision_model(ollama, environment, progress);
    return ollama.model.empty() ? locate("local", options, environment) : ollama;
}

}  // namespace browser_agent
