// Keeps a password that the task spelt out from getting into a flow file, which people share and commit.
#pragma once

#include <string>
#include <string_view>

#include "agent/flow/flow.h"

namespace browser_agent {

// For a step that acts on a private field. Empty if it types a secret, a variable, or a code that the page showed.
[[nodiscard]] std::string password_in(const FlowStep& step);

// A secret, or fixed text for a private field.
[[nodiscard]] bool types_secret(const FlowStep& step);

// With {{password}}, {{password2}} and so on for each FlowStep::password, in its step and in the task.
[[nodiscard]] Flow without_passwords(Flow flow);

// Whether the text is one of those placeholders.
[[nodiscard]] bool stands_for_password(std::string_view text);

}  // namespace browser_agent
