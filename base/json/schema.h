// Checks JSON against a JSON Schema (draft 7).
#pragma once

#include <string>

#include "base/json_fwd.h"

namespace browser_agent {

// How `value` breaks the schema, in words for whoever wrote it; empty if it does not.
// Throws BadInput if the schema itself cannot be used.
[[nodiscard]] std::string schema_violations(const Json& schema, const Json& value);

}  // namespace browser_agent
