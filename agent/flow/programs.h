// What a recorded program's code may hold of the one run that it was written in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agent/flow/flow_builder.h"
#include "agent/flow/templater.h"

namespace browser_agent {

// The texts in its quotes and regular expressions, and its numbers. An apostrophe in a comment may add some.
[[nodiscard]] std::vector<std::string> literals_in(std::string_view code);

// Whether its writer worked out, copied or chose something for it that other values could change. `step` has its
// arguments as templates. What was first seen after `first_value` actions or more may have come of a value.
[[nodiscard]] bool holds_judgement(const RecordedAction& recorded, const FlowStep& step, const SeenText& seen,
                                   const Templater& templater, std::optional<std::size_t> first_value);

}  // namespace browser_agent
