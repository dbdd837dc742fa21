// The JSON type by name only, for headers. Keys keep their order, which schemas and readers rely on.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace browser_agent {

using Json = nlohmann::ordered_json;

}  // namespace browser_agent
