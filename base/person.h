// Someone who can be asked a question while the program runs.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/progress.h"

namespace browser_agent {

// Returns the line that they answer with, or nothing if they left. An empty function means nobody is there.
using AskPerson = std::function<std::optional<std::string>(std::string_view question, const Progress&)>;

}  // namespace browser_agent
