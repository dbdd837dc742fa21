// An action's fields: checked when they come in, and described for whoever writes them.
#pragma once

#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

struct Action {
    const ActionSpec* spec = nullptr;
    Json fields;  // "action" first; only known fields, each of its proper type.
};

// Lenient about spelling and types: "12" is a number, and null is absence. Throws InvalidAction or NotPermitted.
[[nodiscard]] Action read_action(const Json& written, const Resources& resources);
// Throws InvalidAction for one that is not in action_table, such as a step that only code mode may take.
void require_listed(const Json& written, const Resources& resources);
// The same as read_action, where it is known which action is meant.
[[nodiscard]] Json read_fields(const ActionSpec& spec, const Json& written, const Resources& resources);

// "click {index?, x?, y?}"
[[nodiscard]] std::string signature_of(const ActionSpec& spec);
// An object with these properties and no others.
[[nodiscard]] Json object_schema(Json properties, const Json& required);
[[nodiscard]] Json schema_of(const ActionSpec& spec, const Options& options);

}  // namespace browser_agent
