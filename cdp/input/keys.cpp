#include "cdp/input/keys.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

struct NamedKey {
    std::string_view name;
    std::string_view code;
    int key_code;
    std::string_view other_names;
};

constexpr std::array<NamedKey, 21> named_keys{{
    {"Alt", "AltLeft", 18, "option"},
    {"Control", "ControlLeft", 17, "ctrl controlormeta"},
    {"Meta", "MetaLeft", 91, "cmd command win super"},
    {"Shift", "ShiftLeft", 16, ""},
    {"Enter", "Enter", 13, "return"},
    {"Tab", "Tab", 9, ""},
    {"Escape", "Escape", 27, "esc"},
    {"Backspace", "Backspace", 8, ""},
    {"Delete", "Delete", 46, "del"},
    {"Insert", "Insert", 45, "ins"},
    {"Home", "Home", 36, ""},
    {"End", "End", 35, ""},
    {"PageUp", "PageUp", 33, "pgup page_up"},
    {"PageDown", "PageDown", 34, "pgdn page_down"},
    {"ArrowLeft", "ArrowLeft", 37, "left"},
    {"ArrowUp", "ArrowUp", 38, "up"},
    {"ArrowRight", "ArrowRight", 39, "right"},
    {"ArrowDown", "ArrowDown", 40, "down"},
    {"CapsLock", "CapsLock", 20, ""},
    {"ContextMenu", "ContextMenu", 93, "menu"},
    {"Control", "ControlRight", 17, "maccontrol macctrl"},
}};

struct PrintingKey {
    char plain;
    char shifted;
    std::string code;
    int key_code;
};

// A character's code is not its key's code: '.' would be Delete.
std::vector<PrintingKey> make_printing_keys() {
    std::vector<PrintingKey> keys{
        {' ', ' ', "Space", 32},       {'`', '~', "Backquote", 192},   {'-', '_', "Minus", 189},
        {'=', '+', "Equal", 187},      {'[', '{', "BracketLeft", 219}, {']', '}', "BracketRight", 221},
        {'\\', '|', "Backslash", 220}, {';', ':', "Semicolon", 186},   {'\'', '"', "Quote", 222},
        {',', '<', "Comma", 188},      {'.', '>', "Period", 190},      {'/', '?', "Slash", 191}};
    for (char digit = '0'; digit <= '9'; ++digit) {
        keys.push_back({digit, ")!@#$%^&*("[digit - '0'], fmt::format("Digit{}", digit), digit});
    }
    for (char upper = 'A'; upper <= 'Z'; ++upper) {
        keys.push_back({static_cast<char>(upper - 'A' + 'a'), upper, fmt::format("Key{}", upper), upper});
    }
    return keys;
}

const std::vector<PrintingKey>& printing_keys() {
    static const auto keys = make_printing_keys();
    return keys;
}

Key key_of(const PrintingKey& key, bool shifted) {
    const std::string text(1, shifted ? key.shifted : key.plain);
    return {text, key.code, key.key_code, text, shifted};
}

// In a chord the modifiers decide the character: "Control+A" holds no Shift, and "Shift+a" types a capital.
void apply_modifiers(Chord& chord) {
    Key& last = chord.back();
    const auto printing = std::ranges::find(printing_keys(), last.code, &PrintingKey::code);
    if (chord.size() == 1 || printing == printing_keys().end()) return;
    const bool holds_shift = std::ranges::count(chord, "Shift", &Key::name) > 0;
    if (holds_shift || last.code.starts_with("Key")) last = key_of(*printing, holds_shift);
}

// Takes "Tab," for "Tab", and "Ctrl-a" for "Ctrl+a".
std::string in_plain_spelling(std::string word) {
    const auto follows_name = [&](std::size_t at) {
        return at > 1 && std::isalpha(static_cast<unsigned char>(word[at - 1])) != 0;
    };
    if (word.ends_with(',') && follows_name(word.size() - 1)) word.pop_back();
    for (std::size_t at = 0; at + 1 < word.size(); ++at) {
        if (word[at] == '-' && follows_name(at)) word[at] = '+';
    }
    return word;
}

}  // namespace

int Key::modifier_bit() const {
    for (int position = 0; position < 4; ++position) {
        if (name == named_keys[position].name) return 1 << position;
    }
    return 0;
}

std::optional<Key> key_for_character(std::string_view character) {
    for (const PrintingKey& key : printing_keys()) {
        if (character == std::string_view(&key.plain, 1)) return key_of(key, false);
        if (character == std::string_view(&key.shifted, 1)) return key_of(key, true);
    }
    return std::nullopt;
}

Key key_named(std::string_view name) {
    const std::string lower = ascii_lower(name);
    if (auto key = key_for_character(name)) return *key;
    if (characters(name).size() == 1) return {.name = std::string(name), .text = std::string(name)};
    for (const NamedKey& key : named_keys) {
        if (lower == ascii_lower(key.name) || std::ranges::count(split(key.other_names, " "), lower) > 0) {
            return {std::string(key.name), std::string(key.code), key.key_code, key.name == "Enter" ? "\r" : ""};
        }
    }
    for (const PrintingKey& key : printing_keys()) {
        if (lower == ascii_lower(key.code)) return key_of(key, false);
    }
    for (int number = 1; number <= 12; ++number) {
        if (const auto key = fmt::format("F{}", number); lower == ascii_lower(key)) return {key, key, 111 + number};
    }
    throw Error(Code::InvalidAction,
                "There is no key {}. Keys look like Enter, ArrowDown or Control+a; use type for text.",
                in_quotes(shorten(name, 40)));
}

std::vector<Chord> parse_chords(std::string_view text) {
    std::vector<Chord> chords;
    bool joins = false;  // After the plus of "Control + a".
    for (const std::string& word : split(text == " " ? "Space" : text, " \t\n")) {
        if (word == "+" && !chords.empty() && !joins && chords.back().back().modifier_bit() != 0) {
            joins = true;
            continue;
        }
        if (!std::exchange(joins, false)) chords.emplace_back();
        for (const std::string& name : split(in_plain_spelling(word), "+")) chords.back().push_back(key_named(name));
        if (word.ends_with('+')) chords.back().push_back(key_named("+"));
        apply_modifiers(chords.back());
    }
    if (chords.empty()) throw Error(Code::InvalidAction, "No keys were given.");
    return chords;
}

}  // namespace browser_agent
