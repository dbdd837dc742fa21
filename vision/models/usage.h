// Tokens and what they cost, for one call or summed over many.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/json_fwd.h"

namespace browser_agent {

struct Usage {
    std::int64_t input_tokens = 0;  // Includes the cached and the cache-write tokens.
    std::int64_t cached_tokens = 0;
    std::int64_t cache_write_tokens = 0;
    std::int64_t output_tokens = 0;        // Includes reasoning.
    std::optional<double> cost_usd = 0.0;  // Unknown as soon as one call's price is.
    std::int64_t calls = 0;

    Usage& operator+=(const Usage& other);
};

void to_json(Json& json, const Usage& usage);
void from_json(const Json& json, Usage& usage);

// The member as a count: zero if it is missing, negative or no number.
[[nodiscard]] std::int64_t count_at(const Json& object, std::string_view key);

}  // namespace browser_agent
