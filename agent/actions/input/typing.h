// Puts text into the field that has the focus, in the way that its kind takes it without harm to other text.
#pragma once

#include <string>

#include "agent/actions/input/read_back.h"

namespace browser_agent {

// The text may hold placeholders of secrets. Throws NotActionable or NotPermitted.
[[nodiscard]] TextEntry type_into(ActionScope& scope, const TextField& field, const std::string& text,
                                  Insertion insertion);

}  // namespace browser_agent
