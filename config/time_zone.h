// Time zones by their IANA names.
#pragma once

#include <string>

#include "base/json_fwd.h"

namespace browser_agent::option_values {

// The name as the system's database spells it. Throws as an OptionReader does.
[[nodiscard]] std::string read_time_zone(const Json& value);

}  // namespace browser_agent::option_values
