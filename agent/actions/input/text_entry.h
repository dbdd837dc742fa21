// What became of the text that was entered into a field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace browser_agent {

struct TextEntry {
    enum class Fate : std::uint8_t {
        Unknown,     // The page was left, or cannot answer.
        Unreadable,  // The page is there, and does not show what it got.
        Kept,
        Changed,
        SpreadOverFields,
        MadeBlocks,
        MadeTags,
    };

    Fate fate = Fate::Unknown;
    std::string asked;
    std::optional<std::string> held;  // Nothing if it is private, or cannot be read.
    std::string next_field;           // The summary of the one that has the focus now.
    std::string typed_over;           // The selection whose place it took.
    std::size_t replaced_lines = 0;
};

// In one letter case.
[[nodiscard]] std::string letters_and_digits(std::string_view text);
[[nodiscard]] bool is_subsequence(std::string_view part, std::string_view whole);

// Whether some of the text is lost. A mask may add to a text and change its punctuation.
[[nodiscard]] bool is_spoilt(const TextEntry& entry);
// Whether `held` is `asked` with some of its letters or digits left out, and none added.
[[nodiscard]] bool is_remnant(std::string_view held, std::string_view asked);
// In quotes.
[[nodiscard]] std::string held_text(const TextEntry& entry);
// Empty if a line has been replaced by what was asked, as far as can be told.
[[nodiscard]] std::string entry_text(const TextEntry& entry);

}  // namespace browser_agent
