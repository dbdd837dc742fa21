// Which writing systems this machine has no font for. A picture shows their letters as empty boxes.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace browser_agent {

// By their Unicode names, such as "Han", and "emoji". Text in Latin letters costs no look at the fonts.
[[nodiscard]] std::set<std::string> scripts_without_font(std::string_view text);

// The same for a sample of the most used ones.
[[nodiscard]] std::set<std::string> common_scripts_without_font();

// Says which they are and what to install.
[[nodiscard]] std::string missing_fonts_text(const std::set<std::string>& scripts);

}  // namespace browser_agent
