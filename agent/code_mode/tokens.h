// Masks access tokens that give themselves away by their form, such as JWTs and API keys. Unlike secrets, nobody has
// named them, so this is a courtesy and no guarantee.
#pragma once

#include <string>
#include <string_view>

#include "base/json_fwd.h"

namespace browser_agent::code_mode {

inline constexpr std::string_view token_mask = "[MASKED TOKEN]";

// In every string of the value. Returns how many there were.
int mask_tokens(Json& value);

}  // namespace browser_agent::code_mode
