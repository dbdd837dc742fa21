// A model's action, written as the program of code mode that comes nearest to it.
#pragma once

#include <string>

#include "tests/support/scripted_model.h"

namespace browser_agent::testing {

// Its indices are those of the view. Throws for an action that no safety test uses.
[[nodiscard]] std::string as_code(const Json& action, const View& view);

}  // namespace browser_agent::testing
