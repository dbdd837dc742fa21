// Gives offered files to a file input, or to the button that asks for them.
#pragma once

#include <string>
#include <vector>

#include "agent/actions/action_scope.h"

namespace browser_agent {

// Returns what was done, in words. Throws NotPermitted, before anything is touched, for a file that was not offered.
std::string upload_files(ActionScope& scope, const Json& target_fields, const std::vector<std::string>& written);

}  // namespace browser_agent
