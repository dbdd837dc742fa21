// A field for text: finding it, giving it the focus, and judging what it holds afterwards.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "agent/actions/action_scope.h"

namespace browser_agent {

// As inspectField of the page script tells it.
struct TextField {
    Element element;
    std::optional<ViewPoint> point;  // Set if the point itself was named.
    std::string summary;
    std::string role;
    std::string name;
    std::string value;
    std::optional<std::string> value_form;       // For an input that is set, and takes no keys.
    std::optional<std::string> focus_elsewhere;  // The summary of the element that has it.
    int max_length = -1;
    bool takes_text = false;
    bool may_hold_text = false;
    bool has_focus = false;
    bool holds_secret = false;
    bool is_body = false;
    bool is_code_box = false;
    bool is_disabled = false;
    bool is_full = false;
    bool is_private = false;
    bool is_proxy = false;
    bool is_readonly = false;
    bool is_select = false;
    bool is_single_line = false;

    [[nodiscard]] Target as_target() const { return {element, point, summary, {.is_disabled = is_disabled}}; }
};

// Nothing if the focus is in another document.
[[nodiscard]] std::optional<TextField> focus_in(const World& world, const Progress& progress);
[[nodiscard]] std::optional<TextField> find_focus(const std::shared_ptr<Page>& tab, const Progress& progress);
// The field that the index or the point means, or else the one with the focus.
[[nodiscard]] TextField find_field(const TargetFinder& finder, const Place& place);

// Gives the focus by script. Nothing if another field stands in for this one.
[[nodiscard]] std::optional<TextField> take_focus(const Element& element, const Progress& progress);

// Throws NotActionable if it is disabled, read-only or a select.
void require_writable(ActionScope& scope, const TextField& field);

// Gives the focus as a person does, and makes sure that it stayed, since keys go wherever it is.
// Returns the field that has it, which may stand in for the given one.
[[nodiscard]] TextField focus_on(ActionScope& scope, const TextField& field);

// What became of the text that was entered.
struct TextEntry {
    enum class Fate : std::uint8_t { Unknown, Kept, Changed, SpreadOverFields, MadeTags };

    Fate fate = Fate::Unknown;
    std::string asked;
    std::optional<std::string> held;  // Nothing if it is private, or cannot be read.
    std::string next_field;           // The summary of the one that has the focus now.
};

// Throws NotActionable if the page refused the text.
[[nodiscard]] TextEntry read_back(ActionScope& scope, const TextField& field, const std::string& asked);
// Empty if the field holds what was asked, as far as can be told.
[[nodiscard]] std::string entry_text(const TextEntry& entry);

}  // namespace browser_agent
