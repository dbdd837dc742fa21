// The providers that `model` can name. To add one, add its row, and a dialect if it has an API of its own.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "vision/models/dialect.h"

namespace browser_agent {

enum class Hosting : std::uint8_t { Service, Ollama, Local };

struct Provider {
    std::string_view name;
    const Dialect* dialect = nullptr;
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
