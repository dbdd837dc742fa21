// Tells of a dropdown's options, and finds the one that a text means.
#pragma once

#include <string>
#include <vector>

#include "agent/actions/input/dropdown.h"

namespace browser_agent {

// Each by a name that select_dropdown takes for it and for no other.
[[nodiscard]] std::string options_text(const std::vector<ListOption>& options, std::size_t most);

// Such a name without the group and the number.
[[nodiscard]] std::string label_in(std::string name);

enum class OptionMatch : std::uint8_t { None, Part, Whole };

[[nodiscard]] OptionMatch best_match(const OptionList& list, const std::string& text);
// Throws NotFound, NotUnique, or NotActionable for one that is disabled.
[[nodiscard]] ListOption the_option(const OptionList& list, const std::string& text);

}  // namespace browser_agent
