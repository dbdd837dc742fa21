#include "agent/actions/input/typing.h"

#include <tuple>
#include <utility>

#include "agent/actions/input/secret_rules.h"
#include "base/text.h"
#include "base/text/case_folding.h"
#include "credentials/literal.h"

namespace browser_agent {
namespace {

using Kind = TextField::Kind;

constexpr std::size_t most_paced_characters = 64;

// Such an editor has the shortcuts to itself, and its text may go beyond what is drawn.
bool goes_by_shortcuts(const TextField& field) {
    return field.kind == Kind::Document || field.holds_code();
}

// An editor learns of a new selection in a later task.
void let_selection_land(ActionScope& scope, const TextField& field) {
    if (field.holds_prose() || field.kind == Kind::Code) let_keystroke_land(field.element.world, true, scope.progress);
}

void select_all(ActionScope& scope, const TextField& field) {
    scope.begin_change();
    if (goes_by_shortcuts(field)) {
        scope.input().press({key_named("Control"), key_named("a")});
    } else {
        field.element.call("selectValue", {}, scope.progress);
    }
    let_selection_land(scope, field);
    if (field.holds_prose() && field.element.call("holdsSelection", {}, scope.progress) != true)
        throw Error(Code::NotActionable, "The selection went beyond {}, so nothing was typed.", field.summary);
}

// Returns what it shows then. Backspace is only for a selection: in an empty block it would join two.
std::string make_room(ActionScope& scope, const TextField& field, const std::string& text) {
    if (!field.takes_text() || (field.value.empty() && field.kind != Kind::HiddenEditor)) return "";
    select_all(scope, field);
    // Text takes the place of a selection by itself, and so keeps the block and its style.
    const bool needs_backspace = field.kind == Kind::Line || field.kind == Kind::Area || text.empty();
    if (!needs_backspace || (field.kind == Kind::Hidden && !field.is_input)) return "";
    scope.input().press({key_named("Backspace")});
    if (field.kind != Kind::Line) return "";
    let_keystroke_land(field.element.world, false, scope.progress);
    std::ignore = field.element.try_call("selectDefault", {}, scope.progress);
    const auto emptied = inspect_again(field, scope.progress);
    return emptied && emptied->value != field.value ? emptied->value : "";
}

void move_to_end(ActionScope& scope, const TextField& field) {
    if (field.kind != Kind::HiddenEditor && (field.value.empty() || !field.takes_text())) return;
    scope.begin_change();
    if (goes_by_shortcuts(field)) {
        scope.input().press({key_named("Control"), key_named("End")});
    } else {
        field.element.call("moveCaretToEnd", {}, scope.progress);
    }
    let_selection_land(scope, field);
}

// Follows the focus from box to box, and types over what they hold.
void type_into_boxes(ActionScope& scope, const Element& first_box, std::string_view text) {
    const World& world = first_box.world;
    Element box = first_box;
    for (const auto key : characters(text)) {
        scope.input().type(key);
        text.remove_prefix(key.size());
        if (text.empty()) break;
        let_keystroke_land(world, true, scope.progress);
        auto focus = focus_if_any(world, scope.progress);
        if (focus && focus->element.handle == box.handle && focus->is_full) {
            scope.settle();
            focus = focus_if_any(world, scope.progress);
            if (focus && focus->element.handle == box.handle) break;
        }
        if (!focus || !focus->takes_text()) break;
        if (std::exchange(box.handle, focus->element.handle) != focus->element.handle && !focus->value.empty())
            box.call("selectValue", {}, scope.progress);
    }
}

// A field that is drawn anew, or a search overlay, takes the focus together with the text so far.
void require_focus_kept(ActionScope& scope, const TextField& field, std::string_view typed) {
    const auto focus = focus_if_any(field.element.world, scope.progress);
    if (!focus || focus->element.handle == field.element.handle) return;
    if (focus->takes_text() && (focus->summary == field.summary || fold_case(focus->value).ends_with(fold_case(typed))))
        return;
    if (const auto now = inspect_again(field, scope.progress); now && now->has_focus) return;
    throw Error(Code::NotActionable, "{} lost the focus to {} after the first key, so the rest was not typed.",
                field.summary, focus->summary);
}

// A grid opens a cell's editor at the first key. If it does not, further keys could be its shortcuts.
void require_editor_opened(ActionScope& scope, const TextField& cell) {
    scope.settle();
    const auto focus = focus_if_any(cell.element.world, scope.progress);
    if (!focus || !focus->takes_text())
        throw Error(Code::NotActionable, "{} opened no editor. A double click or Enter may.", cell.summary);
}

// A space would press a button that has taken the focus since, such as that of a dialog.
void type_words(ActionScope& scope, const TextField& field, std::string_view text) {
    const bool goes_whole = text.size() > Input::most_keystrokes;
    while (!text.empty()) {
        const auto focus = text.front() == ' ' ? focus_if_any(field.element.world, scope.progress) : std::nullopt;
        if (focus && field.takes_text() && !focus->takes_text())
            throw Error(Code::NotActionable, "{} lost the focus to {}, so the rest was not typed.", field.summary,
                        focus->summary);
        const std::string_view word = goes_whole ? text : text.substr(0, text.find(' ', 1));
        scope.input().type(word);
        text.remove_prefix(word.size());
    }
}

// A word's keys are sent in one go, unless the page needs a moment after each, as masks do to move the caret.
void type_keys(ActionScope& scope, const TextField& field, std::string_view text, bool has_template) {
    const auto keys = characters(text);
    const bool is_cell = field.is_cell && !field.takes_text();
    for (std::size_t typed = 0; typed < most_paced_characters && keys.size() > typed + (is_cell ? 0 : 1); ++typed) {
        type_words(scope, field, keys[typed]);
        text.remove_prefix(keys[typed].size());
        const bool needs_pacing = let_keystroke_land(field.element.world, has_template, scope.progress);
        if (typed == 0 && field.takes_text()) require_focus_kept(scope, field, keys[0]);
        if (typed == 0 && is_cell) require_editor_opened(scope, field);
        if (!needs_pacing) break;
    }
    type_words(scope, field, text);
}

// The key is for pages that look at a field only when one comes up.
void insert(ActionScope& scope, std::string_view text) {
    scope.input().insert(text);
    scope.input().press({key_named("Shift")});
}

void paste(ActionScope& scope, const TextField& field, const std::string& text) {
    const Element& element = field.element;
    scope.commit_change();
    const bool was_cancelled = element.call("paste", {text, field.holds_prose()}, scope.progress) == true;
    if (was_cancelled && !field.holds_prose()) return;
    // Some pages cancel a paste only to forbid it, and others take one in a later task without cancelling it.
    scope.settle();
    const auto now = inspect_again(field, scope.progress);
    if (!now || now->value != field.value || now->drawn != field.drawn) return;
    if (was_cancelled && (!now->has_focus || contains(now->value, split(text, "\n").at(0)))) return;
    insert(scope,
           field.holds_prose() ? element.call("paragraphsFor", {text}, scope.progress).get<std::string>() : text);
}

// Markup loses a space or a line break at its start, so the character before the caret is pasted over itself with it.
void paste_prose(ActionScope& scope, const TextField& field, const std::string& text) {
    std::string lead;
    if (text.starts_with(' ') || text.starts_with('\n')) {
        lead = field.element.call("selectLastCharacter", {}, scope.progress).get<std::string>();
        let_selection_land(scope, field);
    }
    paste(scope, field, lead + text);
}

// Keys bring suggestions and mentions, but also indents, closing brackets and commands.
void enter(ActionScope& scope, const TextField& field, const std::string& text, bool has_template) {
    const bool has_lines = contains(text, "\n");
    if (text.empty()) return;
    if (field.is_code_box) {
        type_into_boxes(scope, field.element, text);
    } else if (field.holds_code()) {
        paste(scope, field, text);
    } else if (field.holds_prose() && has_lines && !trim(text).empty()) {
        paste_prose(scope, field, text);
    } else if (field.kind == Kind::Area && (has_lines || text.find_first_of("([{<\"`") != std::string::npos)) {
        insert(scope, text);
    } else {
        type_keys(scope, field, text, has_template);
    }
}

void require_room(ActionScope& scope, const TextField& field, Insertion insertion) {
    if (insertion == Insertion::Replace) return;
    if (field.holds_secret) throw Error(Code::NotPermitted, "A field with a secret can only be replaced as a whole.");
    const bool is_shell = field.kind == Kind::Hidden && !field.is_input;
    if (insertion == Insertion::AtCaret && !is_shell) check_editing_in_place(scope);
    const bool frees_room = insertion == Insertion::AtCaret && !field.selected.empty();
    if (field.is_full && !field.is_code_box && !frees_room)
        throw Error(Code::NotActionable, "{} is full.", field.summary);
}

}  // namespace

TextEntry type_into(ActionScope& scope, const TextField& field, const std::string& text, Insertion insertion) {
    require_room(scope, field, insertion);
    const Secrets& secrets = scope.resources.secrets;
    const bool is_secret = secrets.has_placeholder(text);
    const std::string filled = is_secret ? fill_for(field.element, text, scope) : without_literal_marks(text);
    if (is_secret && field.max_length > 0 && !field.is_code_box && field.max_length < std::ssize(characters(filled)))
        throw Error(Code::NotActionable, "{} is too short for that secret.", field.summary);

    Edit edit{field, secrets.redactor().redact(filled), insertion};
    if (insertion == Insertion::Replace) edit.emptied = make_room(scope, field, filled);
    if (insertion == Insertion::Append) move_to_end(scope, field);
    // A template that the field showed from the start did not change when it was emptied.
    if (edit.emptied.empty() && (field.value == field.placeholder || contains(field.value, "__")))
        edit.emptied = field.value;
    const bool has_template = !edit.emptied.empty();
    if (is_secret) {
        type_secret(scope, field.element, filled, field.is_code_box || field.sections || has_template);
    } else {
        enter(scope, field, filled, has_template);
    }
    return read_back(scope, edit);
}

}  // namespace browser_agent
