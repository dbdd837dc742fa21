// Small operations on UTF-8 text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace browser_agent {

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string ascii_lower(std::string_view text);
[[nodiscard]] std::string ascii_upper(std::string_view text);
[[nodiscard]] bool contains(std::string_view text, std::string_view part);
// What is put in is not searched again. `from` must not be empty.
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// The trimmed, non-empty pieces between any of the separator characters.
[[nodiscard]] std::vector<std::string> split(std::string_view text, std::string_view separators);
[[nodiscard]] std::string join(const std::vector<std::string>& pieces, std::string_view separator);

// The text's code points, each as its own bytes.
[[nodiscard]] std::vector<std::string_view> characters(std::string_view text);
// The longest prefix of at most `bytes` that ends between characters.
[[nodiscard]] std::string_view prefix_of(std::string_view text, std::size_t bytes);
// As prefix_of, with an ellipsis where something was cut.
[[nodiscard]] std::string shorten(std::string_view text, std::size_t bytes);
// "1 step", "2 steps"
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

// Without the control and direction characters that could steer a terminal. Line feeds and tabs stay.
[[nodiscard]] std::string printable(std::string_view text);

// The whole text as a whole number from 0 up.
[[nodiscard]] std::optional<std::size_t> parse_count(std::string_view digits);
// The whole text as a finite number.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

// The candidate that takes the fewest edits to reach, ignoring letter case.
[[nodiscard]] std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

[[nodiscard]] std::string to_base64(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

// The digest's 32 bytes.
[[nodiscard]] std::string sha256(std::string_view bytes);
// The first hexadecimal digits of that digest.
[[nodiscard]] std::string sha256_hex(std::string_view bytes, std::size_t digits);

// Unpredictable hexadecimal digits.
[[nodiscard]] std::string random_hex(std::size_t digits);

}  // namespace browser_agent
