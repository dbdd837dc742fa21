#include "cdp/input/mac_keys.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace browser_agent {
namespace {

struct Shortcut {
    std::string_view with_control;  // The code of the key that goes with Control on other systems.
    std::string_view mac_modifier;
    std::string_view mac_key;
    std::string_view command;
    std::string_view with_shift;
};

constexpr std::array<Shortcut, 14> shortcuts{{
    {"KeyA", "Meta", "KeyA", "selectAll", ""},
    {"KeyC", "Meta", "KeyC", "copy", ""},
    {"KeyX", "Meta", "KeyX", "cut", ""},
    {"KeyV", "Meta", "KeyV", "paste", "pasteAndMatchStyle"},
    {"KeyZ", "Meta", "KeyZ", "undo", "redo"},
    {"KeyY", "Meta", "KeyY", "redo", ""},
    {"Home", "Meta", "ArrowUp", "moveToBeginningOfDocument", "moveToBeginningOfDocumentAndModifySelection"},
    {"End", "Meta", "ArrowDown", "moveToEndOfDocument", "moveToEndOfDocumentAndModifySelection"},
    {"ArrowLeft", "Alt", "ArrowLeft", "moveWordLeft", "moveWordLeftAndModifySelection"},
    {"ArrowRight", "Alt", "ArrowRight", "moveWordRight", "moveWordRightAndModifySelection"},
    {"Backspace", "Alt", "Backspace", "deleteWordBackward", ""},
    {"Delete", "Alt", "Delete", "deleteWordForward", ""},
    {"", "Meta", "ArrowLeft", "moveToBeginningOfLine", "moveToBeginningOfLineAndModifySelection"},
    {"", "Meta", "ArrowRight", "moveToEndOfLine", "moveToEndOfLineAndModifySelection"},
}};

// MacControl is the one on the right, and stays what it is.
bool is_shortcut_control(const Key& key) {
    return key.code == "ControlLeft";
}

// Null unless the chord is one modifier and one key, with or without Shift.
const Shortcut* shortcut_of(Chord chord) {
    std::erase_if(chord, [](const Key& key) { return key.name == "Shift"; });
    if (chord.size() != 2 || chord[1].code.empty()) return nullptr;
    for (const Shortcut& shortcut : shortcuts) {
        if (is_shortcut_control(chord[0]) && chord[1].code == shortcut.with_control) return &shortcut;
        if (chord[0].name == shortcut.mac_modifier && chord[1].code == shortcut.mac_key) return &shortcut;
    }
    return nullptr;
}

}  // namespace

Chord on_mac(Chord chord) {
    const auto control = std::ranges::find_if(chord, is_shortcut_control);
    // Command with Tab or the space bar is the system's, so pages keep Control for those.
    if (control == chord.end() || chord.back().code == "Tab" || chord.back().code == "Space" ||
        std::ranges::count(chord, "Meta", &Key::name) > 0)
        return chord;
    if (editing_command(chord) == "redo") return parse_chords("Meta+Shift+z").front();
    const Shortcut* shortcut = shortcut_of(chord);
    *control = key_named(shortcut == nullptr ? "Meta" : shortcut->mac_modifier);
    if (shortcut != nullptr && chord.back().code == shortcut->with_control && chord.back().code != shortcut->mac_key)
        chord.back() = key_named(shortcut->mac_key);
    return chord;
}

std::string editing_command(const Chord& chord) {
    const Shortcut* shortcut = shortcut_of(chord);
    if (shortcut == nullptr) return "";
    return std::string(std::ranges::count(chord, "Shift", &Key::name) > 0 ? shortcut->with_shift : shortcut->command);
}

}  // namespace browser_agent
