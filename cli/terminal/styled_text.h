// Text with colours, kept apart from its words so that no word can become an escape sequence.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace browser_agent {

enum class Style : std::uint8_t { Plain, Bold, Faint, Red, Green, Yellow, Cyan };

struct Span {
    std::string text;
    Style style = Style::Plain;
};

using StyledText = std::vector<Span>;

// Both leave out the characters that could steer a terminal.
[[nodiscard]] std::string without_colours(const StyledText& text);
[[nodiscard]] std::string with_colours(const StyledText& text);

// How many of a terminal's columns the text takes. East Asian characters and emoji take two.
[[nodiscard]] std::size_t columns_of(std::string_view text);

// As one line of at most that many columns, with an ellipsis where it was cut.
[[nodiscard]] StyledText cut_to(StyledText text, std::size_t columns);

}  // namespace browser_agent
