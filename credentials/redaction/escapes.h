// Reads one character of text that may be written with URL, JavaScript or HTML escapes, or with escapes of escapes.
#pragma once

#include <string_view>
#include <vector>

namespace browser_agent {

// Stands for a named entity that we have no table for. All of those are punctuation or lie beyond ASCII.
inline constexpr char32_t unknown_entity = 0x110000;

struct Reading {
    char32_t character = 0;
    std::size_t end = 0;  // The byte after it.

    friend bool operator==(Reading, Reading) = default;
};

[[nodiscard]] constexpr bool opens_escape(char32_t character) {
    return character == '%' || character == '\\' || character == '&';
}

// The character as it is written. A byte that is not UTF-8 is read as Latin-1, and the end of the text as 0.
[[nodiscard]] Reading read_character(std::string_view text, std::size_t at);

// What else the text at `at` may stand for: "%2541" gives % up to byte 3, and A up to byte 5.
[[nodiscard]] std::vector<Reading> unescaped_readings(std::string_view text, std::size_t at);

}  // namespace browser_agent
