// The providers that `model` can name. To add one, add its row.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace browser_agent {

// Each has a dialect in vision/models/dialects/.
enum class Api : std::uint8_t { OpenAi, Azure, OpenRouter, SelfHosted, Anthropic, Gemini, Ollama };

enum class Hosting : std::uint8_t { Service, Ollama, Local };

struct Provider {
    std::string_view name;
    Api api = Api::OpenAi;
    std::string_view default_model;
    std::vector<std::string_view> key_variables;  // The first that is set wins.
    std::string_view url_variable;
    std::string_view default_url;
    // Turns an address as people give it into the API's base URL.
    std::string (*complete_url)(std::string address) = nullptr;
    Hosting hosting = Hosting::Service;
};

// In the order in which they are tried when no model is named.
[[nodiscard]] std::span<const Provider> providers();

}  // namespace browser_agent
