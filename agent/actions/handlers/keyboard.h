// The actions of the keyboard.
#pragma once

#include <optional>
#include <string>

#include "agent/actions/action.h"
#include "agent/actions/input/text_entry.h"

namespace browser_agent {

struct TypeAction {
    static constexpr std::string_view name = "type";
    Place target;
    std::string text;
    std::optional<bool> clear;
    std::optional<bool> submit;

    struct Result {
        std::string field;
        TextEntry entry;
        bool pressed_enter = false;
        bool lost_focus = false;  // Before Enter could be pressed.
        bool dropped_line_break = false;
    };
    BoundFields fields();
    Result run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(const Result& result) const;
};

struct SendKeysAction {
    static constexpr std::string_view name = "send_keys";
    Place target;  // A program may give an index, which gets the focus first.
    std::string keys;
    std::optional<int> times;

    struct Result {
        std::size_t pressed = 0;
        bool page_was_left = false;
    };
    BoundFields fields() { return {{"keys", &keys}, {"times", &times}}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] static Summary describe(const Result& result);
};

}  // namespace browser_agent
