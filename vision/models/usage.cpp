#include "vision/models/usage.h"

#include "base/json.h"

namespace browser_agent {

Usage& Usage::operator+=(const Usage& other) {
    input_tokens += other.input_tokens;
    cached_tokens += other.cached_tokens;
    cache_write_tokens += other.cache_write_tokens;
    output_tokens += other.output_tokens;
    cost_usd = cost_usd && other.cost_usd ? std::optional(*cost_usd + *other.cost_usd) : std::nullopt;
    calls += other.calls;
    return *this;
}

void to_json(Json& json, const Usage& usage) {
    json = {{"inputTokens", usage.input_tokens},
            {"cachedTokens", usage.cached_tokens},
            {"cacheWriteTokens", usage.cache_write_tokens},
            {"outputTokens", usage.output_tokens},
            {"costUsd", usage.cost_usd ? Json(*usage.cost_usd) : Json()},
            {"calls", usage.calls}};
}

void from_json(const Json& json, Usage& usage) {
    const Json& cost = member(json, "costUsd");
    usage = {.input_tokens = count_at(json, "inputTokens"),
             .cached_tokens = count_at(json, "cachedTokens"),
             .cache_write_tokens = count_at(json, "cacheWriteTokens"),
             .output_tokens = count_at(json, "outputTokens"),
             .cost_usd = cost.is_number() ? std::optional(cost.get<double>()) : std::nullopt,
             .calls = count_at(json, "calls")};
}

std::int64_t count_at(const Json& object, std::string_view key) {
    constexpr double largest = 1e15;  // Exact as a double, and far from overflowing a sum.
    return static_cast<std::int64_t>(std::clamp(number_at(object, key), 0.0, largest));
}

}  // namespace browser_agent
