#include "vision/models/models.h"

#include <fmt/chrono.h>

#include "base/error.h"
#include "credentials/load_secrets.h"
#include "vision/models/local/server.h"
#include "vision/models/local/weights.h"
#include "vision/models/model_with_fallback.h"

namespace browser_agent {
namespace {

constexpr Duration service_timeout = 120s;
constexpr Duration self_hosted_timeout = 600s;

std::optional<Price> price_of(const Endpoint& endpoint, const Options& options) {
    const auto today = fmt::format("{:%F}", fmt::gmtime(std::time(nullptr)));
    auto price = find_price(endpoint.name(), options.prices, today);
    if (!price && endpoint.provider->hosting != Hosting::Service) return Price{};
    if (!price && options.max_cost) {
        throw Error(Code::BadInput,
                    R"(--max-cost needs the price of {0}. Give it in US dollars per million tokens: )"
                    R"(--prices '{{"{0}": {{"input": 1, "output": 5}}}}', or use --max-tokens.)",
                    endpoint.name());
    }
    return price;
}

// Everything that can be checked without starting anything, so that no mistake is found after a long download.
struct Plan {
    Plan(const Options& options, const Environment& environment, const Progress& progress) {
        const auto add = [&](const Endpoint& endpoint) {
            entries.try_emplace(endpoint.name(), Entry{endpoint, price_of(endpoint, options)});
            return endpoint.name();
        };
        const auto add_named = [&](const std::string& name) {
            return add(find_endpoint(name, options, environment, progress));
        };
        main = add(find_main_endpoint(options, environment, progress));
        extraction = options.page_extraction_model.empty() ? main : add_named(options.page_extraction_model);
        if (!options.fallback_model.empty()) fallback = add_named(options.fallback_model);
    }

    struct Entry {
        Endpoint endpoint;
        std::optional<Price> price;
    };

    std::map<std::string, Entry> entries;  // By name: a model with two roles is opened once.
    std::string main;
    std::string extraction;
    std::string fallback;
};

std::string describe_local(const std::string& model, const Environment& environment) {
    const auto program = find_llama_server(environment);
    const bool downloaded = find_weights(model, environment).has_value();
    return fmt::format("served by {}{}", program.string(), downloaded ? "" : "; the first run downloads the model");
}

}  // namespace

Models open_models(const Options& options, const Environment& environment, const Log& log, const AskPerson& ask_person,
                   const Progress& progress, const Usage& spent) {
    const Plan plan(options, environment, progress);
    log.info("Model: {}", plan.main);
    const auto budget = std::make_shared<Budget>(options.max_tokens, options.max_cost);
    budget->spend(spent);
    std::map<std::string, std::shared_ptr<ServedModel>> served;
    for (const auto& [name, entry] : plan.entries) {
        const Hosting hosting = entry.endpoint.provider->hosting;
        ServedModel::Setup setup{.endpoint = entry.endpoint,
                                 .scale = picture_scale_of(entry.endpoint.model, options.viewport, options.coordinates),
                                 .price = entry.price,
                                 .reasoning_effort = options.reasoning_effort,
                                 .least_reasoning = !options.use_thinking,
                                 .timeout = options.model_timeout.value_or(
                                     hosting == Hosting::Service ? service_timeout : self_hosted_timeout),
                                 .budget = budget,
                                 .log = log};
        if (hosting == Hosting::Local) {
            const auto program = find_llama_server(environment);
            const Weights weights = obtain_weights(entry.endpoint.model, environment, log, ask_person, progress);
            setup.local_server = std::make_shared<LocalServer>(
                program, weights, without_private_variables(environment, options), log, progress);
            setup.endpoint.base_url = setup.local_server->origin() + "/v1";
            setup.endpoint.api_key = setup.local_server->api_key();
            setup.endpoint.route = Route::Direct;
        }
        served[name] = std::make_shared<ServedModel>(std::move(setup), environment);
    }
    const auto open = [&](const std::string& name) {
        return std::make_shared<ModelWithFallback>(served[name], served[plan.fallback], log);
    };
    const auto main = open(plan.main);
    return {main, plan.extraction == plan.main ? main : open(plan.extraction)};
}

ModelChoice describe_model_choice(const Options& options, const Environment& environment, const Progress& progress) {
    ModelChoice choice;
    try {
        const Plan plan(options, environment, progress);
        choice.name = plan.main;
        for (const auto& [name, entry] : plan.entries) {
            const Endpoint& endpoint = entry.endpoint;
            const bool is_local = endpoint.provider->hosting == Hosting::Local;
            choice.needs_llama_server |= is_local;
            const auto detail = is_local ? describe_local(endpoint.model, environment)
                                         : "served at " + http_origin(endpoint.base_url).value_or("");
            if (name == plan.main) choice.detail = detail;
        }
        choice.ready = true;
    } catch (const Error& error) {
        if (error.code() != Code::BadInput && error.code() != Code::ModelUnavailable) throw;
        choice.detail = error.what();
    }
    return choice;
}

}  // namespace browser_agent
