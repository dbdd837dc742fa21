// What tokens cost: the built-in list (config/prices.json) under the user's own prices.
#pragma once

#include <optional>
#include <string>

#include "base/json_fwd.h"
#include "vision/models/usage.h"

namespace browser_agent {

// US dollars per million tokens.
struct Rates {
    double input = 0;
    double cached_input = 0;
    double cache_write = 0;
    double output = 0;
};

struct Price {
    [[nodiscard]] double cost_of_call(const Usage& call) const;

    Rates rates;
    std::optional<Rates> long_prompt_rates;
    std::int64_t long_prompt_above = 0;  // Input tokens.
};

// By "provider/model". `today` is YYYY-MM-DD, for prices whose change is announced.
// Throws BadInput if any of the user's prices is malformed.
[[nodiscard]] std::optional<Price> find_price(const std::string& model, const Json& users_prices,
                                              const std::string& today);

}  // namespace browser_agent
