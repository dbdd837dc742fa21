// A run's events, gathered by step into what the report's script draws. page/story.js describes the shape.
#pragma once

#include <vector>

#include "base/json.h"

namespace browser_agent {

// Every value has its proper type, whatever the events hold. Pictures, video and notices are left to be added.
[[nodiscard]] Json story_of(const std::vector<Json>& events);

}  // namespace browser_agent
