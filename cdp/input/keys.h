// The keys of a US keyboard, and chords such as "Control+a" written with their names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace browser_agent {

struct Key {
    std::string name;  // KeyboardEvent.key
    std::string code;  // KeyboardEvent.code
    int key_code = 0;
    std::string text;  // What it types, if anything.
    bool shifted = false;

    // Its bit in the protocol's mask of held keys, or 0 if it is no modifier.
    [[nodiscard]] int modifier_bit() const;
};

// Keys that go down in order and come up in reverse.
using Chord = std::vector<Key>;

// Nothing if no key types this character.
[[nodiscard]] std::optional<Key> key_for_character(std::string_view character);

// Names are matched in any letter case, and common short forms are known. These throw InvalidAction.
[[nodiscard]] Key key_named(std::string_view name);
// Chords are parted by spaces: "Control+a Backspace".
[[nodiscard]] std::vector<Chord> parse_chords(std::string_view text);

}  // namespace browser_agent
