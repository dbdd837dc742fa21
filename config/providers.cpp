#include "config/providers.h"

#include "base/text.h"

namespace browser_agent {
namespace {

std::string complete_azure_url(std::string address) {
    return contains(address, "/openai/") ? std::move(address) : address + "/openai/v1";
}

// The version is part of these dialects' paths, and people often give it too.
std::string without_version(std::string address) {
    if (address.ends_with("/v1") || address.ends_with("/v1beta")) address.erase(address.rfind('/'));
    return address;
}

// OLLAMA_HOST may be a bare host, with or without a port, or the address of one of its APIs.
std::string complete_ollama_url(std::string address) {
    if (!contains(address, "://")) {
        const bool has_port = contains(address, ":") && !address.ends_with(']');
        address = "http://" + address + (has_port ? "" : ":11434");
    }
    for (const std::string_view path : {"/api/chat", "/api"}) {
        if (address.ends_with(path)) address.erase(address.size() - path.size());
    }
    return without_version(std::move(address));
}

}  // namespace

std::span<const Provider> providers() {
    static const std::vector<Provider> table{
        {"openai", Api::OpenAi, "gpt-6-luna", {"OPENAI_API_KEY"}, "OPENAI_BASE_URL", "https://api.openai.com/v1"},
        {"anthropic",
         Api::Anthropic,
         "claude-haiku-5-5",
         {"ANTHROPIC_API_KEY"},
         "ANTHROPIC_BASE_URL",
         "https://api.anthropic.com",
         without_version},
        {"google",
         Api::Gemini,
         "gemini-3.8-flash",
         {"GEMINI_API_KEY", "GOOGLE_API_KEY"},
         "GOOGLE_GEMINI_BASE_URL",
         "https://generativelanguage.googleapis.com",
         without_version},
        {"openrouter",
         Api::OpenRouter,
         "openai/gpt-6-luna",
         {"OPENROUTER_API_KEY"},
         "OPENROUTER_BASE_URL",
         "https://openrouter.ai/api/v1"},
        {"azure", Api::Azure, "gpt-6-luna", {"AZURE_OPENAI_API_KEY"}, "AZURE_OPENAI_ENDPOINT", "", complete_azure_url},
        {.name = "ollama",
         .api = Api::Ollama,
         .url_variable = "OLLAMA_HOST",
         .default_url = "http://127.0.0.1:11434",
         .complete_url = complete_ollama_url,
         .hosting = Hosting::Ollama},
        {.name = "local",
         .api = Api::SelfHosted,
         .default_model = "unsloth/Qwen3.5-4B-GGUF",
         .hosting = Hosting::Local},
    };
    return table;
}

}  // namespace browser_agent
