// Compares the steps that a run took with those of the branch that did not fit it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "agent/flow/flow.h"

namespace browser_agent {

using Steps = std::vector<FlowStep>;

// Why `later` tells of one run's mishap and could harm the next, if it does. Its first `replayed` steps are replayed.
[[nodiscard]] std::string objection_to_mend(const Steps& earlier, const Steps& later, std::size_t replayed);

// Whether only fields and commands have other names. An option may be missing for one row alone.
[[nodiscard]] bool only_renames(const Steps& earlier, const Steps& later);
// Whether it only adds clicks that put boxes into the state in which the earlier steps found and left them.
[[nodiscard]] bool only_restores_boxes(const Steps& earlier, Steps later);
// Whether both use values, and go the same way from the first step that does.
[[nodiscard]] bool differs_only_before_values(const Steps& earlier, const Steps& later);

// If only targets differ: the earlier steps, with the later targets for where the earlier are missing.
[[nodiscard]] std::optional<Steps> with_fallbacks(const Steps& earlier, const Steps& later);

// A line for each step that went or came, each after a line break.
[[nodiscard]] std::string difference_text(const Steps& earlier, const Steps& later);

}  // namespace browser_agent
