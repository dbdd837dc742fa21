// Text that is typed as it stands, even where it looks like a secret's placeholder.
#pragma once

#include <string>
#include <string_view>

namespace browser_agent {

// Parts each brace from what follows it, with a character that Unicode keeps for a program's own use.
[[nodiscard]] std::string marked_literal(std::string_view text);
[[nodiscard]] std::string without_literal_marks(std::string_view text);

}  // namespace browser_agent
