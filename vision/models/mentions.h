// Recognising a model or a complaint by the words in it.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace browser_agent {

using Cues = std::vector<std::string_view>;

[[nodiscard]] inline bool mentions(std::string_view text, const Cues& cues) {
    return std::ranges::any_of(cues, [&](std::string_view cue) { return contains(text, cue); });
}

}  // namespace browser_agent
