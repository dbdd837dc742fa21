// The one way to compare an element's name with the words that ask for it. Locators have to compare inside the page,
// and vision/page/text/matching.js agrees with this.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace browser_agent {

// From the worst to the best. The amount of white space never counts.
enum class NameMatch : std::uint8_t { None, Partial, CaseFolded, Exact };

[[nodiscard]] NameMatch match_name(std::string_view name, std::string_view wanted);

// Whether the name has the text, but only where that begins or ends inside a word or a number. It then means
// something else, as "Subscribe" does in "Unsubscribe", "Niger" in "Nigeria", and "Size 1" in "Size 10".
[[nodiscard]] bool has_only_as_fragment(std::string_view name, std::string_view wanted);

// The same for texts that differ only in letter case or in the kind and amount of white space. It keeps a space at
// either end, so that the parts of a text can be compared one after another.
[[nodiscard]] std::string comparable(std::string_view text);

[[nodiscard]] std::string_view without_outer_space(std::string_view text);

}  // namespace browser_agent
