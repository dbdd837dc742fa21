// Patterns: templates that a page's words are held against. Besides variables they have {#} for any number, {*} for
// anything without a slash, and {**} for anything. Letter case and the amount of white space do not count.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agent/task/variables.h"

namespace browser_agent {

inline constexpr std::string_view any_number = "#";
inline constexpr std::string_view any_segment = "*";
inline constexpr std::string_view any_text = "**";
[[nodiscard]] bool is_wildcard(std::string_view name);

// The whole text must fit. A variable that is missing or blank fits nothing.
[[nodiscard]] bool fits(std::string_view pattern, std::string_view text, const Variables& variables);
// The variables, without the wildcards.
[[nodiscard]] std::vector<std::string> variables_in_pattern(std::string_view pattern);
// Its text, with `gap` for each placeholder.
[[nodiscard]] std::string fixed_part_of(std::string_view pattern, std::string_view gap = "");

// Whether that stretch of the text is neither a part of a longer word nor of a longer number.
[[nodiscard]] bool stands_alone(std::string_view text, std::size_t begin, std::size_t end);
// As a word or words of their own, in any letter case.
[[nodiscard]] bool has_words(std::string_view text, std::string_view words);
[[nodiscard]] bool has_digit(std::string_view text);
[[nodiscard]] bool has_letter(std::string_view text);

// "https://example.com:8443", as the address spells it. Empty if it has no host.
[[nodiscard]] std::string written_origin(std::string_view url);
// Where an address leads, without its query or a fragment that is no route, and without the origin if that is `home`.
[[nodiscard]] std::string place_of(std::string_view url, std::string_view home);
// A pattern for two places. Nothing if they are on different sites or of different depth.
[[nodiscard]] std::optional<std::string> covering_both(std::string_view one, std::string_view other);

}  // namespace browser_agent
