// A reply's JSON Schema, rewritten into the subsets that servers enforce. Annotations are left out: they cost tokens,
// and the prompt says the same. So are most bounds, which the reply's reader checks anyway.
#pragma once

#include <optional>

#include "base/json.h"

namespace browser_agent {

// Only the keywords that every server knows. It accepts at least what the original does.
[[nodiscard]] Json portable_schema(const Json& schema);

// The portable form with one object for all actions, in which only the action's name is required. It is a quarter of
// the size, for servers that bill the schema as input at each step. The prompt says which fields go with which action.
[[nodiscard]] Json compact_schema(const Json& schema);

// A reply schema in the strict form that Claude models take, whoever serves them. They allow too few optional fields
// for the actions as the prompt lists them, so here each action has `params`, a list of objects with one field each.
// That needs no optional field, however many actions there are. Nothing if the schema has no list of actions.
[[nodiscard]] std::optional<Json> claude_schema(const Json& schema);

// Goes after the system prompt wherever claude_schema is sent.
inline constexpr std::string_view claude_schema_note =
    "\n\nWrite each action's fields as a list under \"params\", one field to an object, and only those that you need: "
    R"({"action":"type","params":[{"index":12},{"text":"tea"}]}. )"
    "Where the schema wants a string for a result or args that is not text, give its JSON in that string.";

}  // namespace browser_agent
