// What a model answered in one step.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"

namespace browser_agent {

struct Decision {
    // No prompt asks for these two. They are kept for the run's record where a model volunteers them.
    std::string thinking;
    std::string evaluation;
    std::optional<std::string> memory;
    std::string goal;
    std::vector<Json> actions;  // Objects, each with a text at "action". Their fields are not checked yet.
};

}  // namespace browser_agent
