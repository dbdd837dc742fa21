// Judges what a field holds after text was entered.
#pragma once

#include <cstdint>
#include <string>

#include "agent/actions/input/text_entry.h"
#include "agent/actions/input/text_field.h"

namespace browser_agent {

enum class Insertion : std::uint8_t { Replace, Append, AtCaret };

struct Edit {
    TextField before;
    std::string text;  // As the page would give it back, with a secret as its placeholder.
    Insertion insertion = Insertion::Replace;
    std::string emptied;  // What the field showed once it was emptied, such as "MM/DD/YYYY".
};

// Waits for the page first. Throws NotActionable if it refused the text, or spoilt code.
[[nodiscard]] TextEntry read_back(ActionScope& scope, const Edit& edit);

}  // namespace browser_agent
