// Keeps text that came from a page or a tool apart from our own words to a model.
#pragma once

#include <string>
#include <string_view>

namespace browser_agent {

// Escapes what could pass for a control's line or for one of our tags.
[[nodiscard]] std::string defused(std::string_view text);

// The same for text that is shown as a JSON string, which it still is afterwards.
[[nodiscard]] std::string defused_in_quotes(std::string_view text);

// Puts `content` between tags whose names end in digits that it cannot have known.
[[nodiscard]] std::string fenced(std::string_view tag, std::string_view content);

}  // namespace browser_agent
