// A field for text: what kind it is, finding it, and giving it the focus.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "agent/actions/action_scope.h"

namespace browser_agent {

// As inspectField of the page script tells it.
struct TextField {
    enum class Kind : std::uint8_t {
        None,          // Takes no text, though it may listen for keys.
        Line,          // An input.
        Area,          // A textarea.
        Block,         // One editable paragraph or title. Its neighbours may share its shortcuts.
        Document,      // A rich editor.
        Code,          // A code editor whose lines are editable.
        HiddenEditor,  // The hidden input of an editor that draws its own text.
        Hidden,        // Any other hidden input. A shell may be behind it.
    };
    // For a date or a time that is drawn as a row of sections.
    struct Sections {
        Element group;
        std::size_t first = 0;  // The one that was aimed at.
    };

    Element element;
    int surface = 0;                 // The handle of what is drawn for it.
    std::optional<ViewPoint> point;  // Set if the point itself was named.
    Kind kind = Kind::None;
    std::string summary;
    std::string role;
    std::string name;
    std::string value;
    std::string placeholder;
    std::string selected;
    std::string drawn;                           // The text that is drawn for a hidden input.
    std::optional<std::string> value_form;       // For an input that is set, and takes no keys.
    std::optional<std::string> focus_elsewhere;  // The summary of the element that has it.
    std::optional<Sections> sections;
    int max_length = -1;
    bool may_hold_text = false;
    bool has_focus = false;
    bool holds_secret = false;
    bool is_body = false;
    bool is_cell = false;
    bool is_code_box = false;
    bool is_disabled = false;
    bool is_full = false;
    bool is_input = false;
    bool is_private = false;
    bool is_readonly = false;
    bool is_select = false;
    bool is_selection_kept = false;  // find_text made it.

    [[nodiscard]] bool takes_text() const { return kind != Kind::None; }
    [[nodiscard]] bool is_hidden() const { return kind == Kind::Hidden || kind == Kind::HiddenEditor; }
    [[nodiscard]] bool holds_code() const { return kind == Kind::Code || kind == Kind::HiddenEditor; }
    [[nodiscard]] bool holds_prose() const { return kind == Kind::Block || kind == Kind::Document; }
    [[nodiscard]] Target as_target() const {
        return {Element{element.world, surface}, point, summary, {.is_disabled = is_disabled}};
    }
};

[[nodiscard]] TextField inspect_field(const Element& element, const Progress& progress);
// Nothing if it is gone, or its page cannot answer.
[[nodiscard]] std::optional<TextField> inspect_again(const TextField& field, const Progress& progress);
// Nothing if the focus is in another document.
[[nodiscard]] std::optional<TextField> focus_in(const World& world, const Progress& progress);
// Nothing also if the document has gone.
[[nodiscard]] std::optional<TextField> focus_if_any(const World& world, const Progress& progress);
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

}  // namespace browser_agent
