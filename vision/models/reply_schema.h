// A reply's JSON Schema, rewritten into the subsets that servers enforce. Annotations are left out: they cost tokens,
// and the prompt says the same. So are most bounds, which the reply's reader checks anyway.
#pragma once

#include <optional>

#include "base/json.h"

namespace browser_agent {

// Only the keywords that every server knows. It accepts at least what the original does.
[[nodiscard]] Json portable_schema(const Json& schema);

// What a maker's strict mode allows in one schema.
struct StrictLimits {
    int optional_fields = 0;  // Those beyond it become required, and may be null instead.
    int union_fields = 0;
    int fields = 0;
    int depth = 0;
};

// Every value typed and every object closed. Nothing if that would change the meaning or pass a limit.
[[nodiscard]] std::optional<Json> strict_schema(const Json& schema, const StrictLimits& limits);

}  // namespace browser_agent
