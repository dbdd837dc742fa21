// Folds long runs of like controls, such as the squares of a heat map, so that they leave room for the page's content.
#pragma once

#include <functional>
#include <vector>

#include "vision/observation/observation.h"

namespace browser_agent {

// A fold is a line of text with a count, in the middle of its run. Named controls are folded only as far as the lines
// would not fit the budget otherwise.
[[nodiscard]] std::vector<Line> with_crowds_folded(const std::vector<Line>& lines,
                                                   const std::function<std::size_t(const Line&)>& size_of,
                                                   std::size_t budget);

}  // namespace browser_agent
