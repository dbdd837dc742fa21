// Which model a name stands for, where it is served and with what key.
#pragma once

#include <string>

#include "base/net/http.h"
#include "config/options.h"
#include "config/providers.h"

namespace browser_agent {

struct Endpoint {
    [[nodiscard]] std::string name() const { return std::string(provider->name) + "/" + model; }
    [[nodiscard]] std::string url_of(std::string_view path) const;

    const Provider* provider = nullptr;
    std::string model;
    std::string base_url;  // Empty for a local model whose server is yet to be started.
    std::string query;     // From the question mark on, if the address had one.
    std::string api_key;
    bool at_custom_address = false;
    Route route = Route::ProxyIfSet;
};

// Both throw BadInput or ModelUnavailable, with the remedy. Neither uses the network, except to ask Ollama for a model.
// `name` is "provider/model", or a provider alone for its default.
[[nodiscard]] Endpoint find_endpoint(std::string_view name, const Options& options, const Environment& environment,
                                     const Progress& progress);
// For `options.model`; without one, the first provider with a key, else a running Ollama, else a local model.
[[nodiscard]] Endpoint find_main_endpoint(const Options& options, const Environment& environment,
                                          const Progress& progress);

}  // namespace browser_agent
