#include "vision/models/prices.h"

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace embedded {
extern const std::string_view prices_json;
}
namespace {

// Both makers that report cache writes charge this much more for them.
constexpr double cache_write_markup = 1.25;

Rates read_rates(const Json& entry, const std::string& model) {
    const auto rate = [&](std::string_view key, std::optional<double> fallback = {}) {
        const Json& value = member(entry, key);
        if (value.is_null() && fallback) return *fallback;
        if (value.is_number() && value.get<double>() >= 0) return value.get<double>();
        throw Error(Code::BadInput, "The price of {} needs `{}`: US dollars per million tokens, as a number.", model,
                    key);
    };
    const double input = rate("input");
    return {input, rate("cachedInput", input), rate("cacheWrite", input * cache_write_markup), rate("output")};
}

void check_keys(const Json& entry, const std::string& model) {
    const std::vector<std::string> known{"input", "cachedInput", "cacheWrite", "output", "longPrompt", "later", "from"};
    for (const auto& field : entry.items()) {
        if (std::ranges::find(known, field.key()) != known.end()) continue;
        throw Error(Code::BadInput, "The price of {} has an unknown key `{}`. Did you mean `{}`?", model, field.key(),
                    nearest(field.key(), known));
    }
}

Price read_price(const Json& entry, const std::string& model, const std::string& today) {
    const Json& later = member(entry, "later");
    if (later.is_object() && text_at(later, "from") <= today) return read_price(later, model, today);
    Price price{.rates = read_rates(entry, model)};
    check_keys(entry, model);
    if (const Json& tier = member(entry, "longPrompt"); !tier.is_null()) {
        price.long_prompt_rates = read_rates(tier, model);
        price.long_prompt_above = count_at(tier, "above");
    }
    return price;
}

// Resellers charge the maker's price, and a dated snapshot costs what its model does.
std::string listed_name(std::string model) {
    const auto rest = model.substr(model.find('/') + 1);
    if (model.starts_with("azure/")) model = "openai/" + rest;
    if (model.starts_with("openrouter/")) model = rest;
    // OpenRouter writes claude-haiku-5.5 for claude-haiku-5-5.
    if (model.starts_with("anthropic/")) std::ranges::replace(model, '.', '-');
    for (const std::string_view date : {"-00000000", "-0000-00-00"}) {
        const auto fits = [](char c, char form) { return form == '0' ? c >= '0' && c <= '9' : c == form; };
        if (model.size() > date.size() && std::equal(model.end() - std::ssize(date), model.end(), date.begin(), fits))
            model.erase(model.size() - date.size());
    }
    return model;
}

}  // namespace

double Price::cost_of_call(const Usage& call) const {
    const Rates& rate = long_prompt_rates && call.input_tokens > long_prompt_above ? *long_prompt_rates : rates;
    const auto cost = [](std::int64_t tokens, double per_million) {
        return static_cast<double>(tokens) * per_million / 1e6;
    };
    return cost(call.input_tokens - call.cached_tokens - call.cache_write_tokens, rate.input) +
           cost(call.cached_tokens, rate.cached_input) + cost(call.cache_write_tokens, rate.cache_write) +
           cost(call.output_tokens, rate.output);
}

std::optional<Price> find_price(const std::string& model, const Json& users_prices, const std::string& today) {
    std::optional<Price> users_price;
    for (const auto& entry : users_prices.items()) {
        const Price price = read_price(entry.value(), entry.key(), today);
        if (entry.key() == model) users_price = price;
    }
    if (users_price) return users_price;
    const Json built_in = Json::parse(embedded::prices_json);
    const Json& entry = member(member(built_in, "models"), listed_name(model));
    return entry.is_null() ? std::nullopt : std::optional(read_price(entry, model, today));
}

}  // namespace browser_agent
