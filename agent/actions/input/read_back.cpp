#include "agent/actions/input/read_back.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"

namespace browser_agent {
namespace {

using Fate = TextEntry::Fate;
using Kind = TextField::Kind;

std::string without_spaces(std::string_view text) {
    std::string squeezed;
    for (const auto character : characters(text)) {
        if (!trim(character).empty() && character != "\u00A0") squeezed += character;
    }
    return squeezed;
}

// Whether the two differ only in punctuation, letter case or the way that a number is written.
bool mean_the_same(const std::string& value, const std::string& expected) {
    const auto number = parse_number(value);
    if (const auto wanted = parse_number(expected); number && wanted) return number == wanted;
    return letters_and_digits(value) == letters_and_digits(expected);
}

// A rich editor has its own ways with spaces and empty paragraphs. Everywhere else each character counts.
std::string comparable(const TextField& field, const std::string& text) {
    if (!field.holds_prose()) return text;
    std::vector<std::string> lines = split(text, "\n");
    for (std::string& line : lines) line = join(split(replace_all(line, "\u00A0", " "), " \t"), " ");
    return join(lines, "\n");
}

// Whether the text stands in the value, and nothing else came or went.
bool is_as_asked(const Edit& edit, const std::string& value) {
    const TextField& before = edit.before;
    const std::string held = comparable(before, value);
    std::string text = comparable(before, edit.text);
    if (edit.insertion == Insertion::Replace) return held == text;
    if (before.holds_prose() && edit.text.starts_with('\n') && held != text) text.insert(0, "\n");
    if (!(edit.insertion == Insertion::Append ? held.ends_with(text) : contains(held, text))) return false;
    // Only the lines near the view are drawn of code.
    if (before.holds_code()) return value != before.value || before.selected == edit.text;
    const std::string replaced = edit.insertion == Insertion::AtCaret ? before.selected : "";
    return without_spaces(value + replaced).size() == without_spaces(before.value + edit.text).size();
}

// Whether some of the text is missing, and a part of the template, such as "YYYY" or "___", stands in its place.
bool is_on_template(const Edit& edit, const std::string& value) {
    if (is_subsequence(letters_and_digits(edit.text), letters_and_digits(value))) return false;
    const auto is_left = [&](const std::string& part) { return contains(value, part) && !contains(edit.text, part); };
    return value == edit.emptied || value == edit.before.placeholder ||
           std::ranges::any_of(split(edit.emptied, " /.,:-()+0123456789"), is_left);
}

// Whether the value is only the start of the text. A mask may have added spaces.
bool is_cut(const std::string& value, const std::string& asked) {
    const std::string start = without_spaces(value);
    const std::string whole = without_spaces(asked);
    return !start.empty() && start.size() < whole.size() && whole.starts_with(start);
}

// A box that hides its digit, or holds one of a secret's, cannot be compared with the text.
bool is_spread(const TextField& after, const std::string& asked, const Progress& progress) {
    if (!after.focus_elsewhere || after.holds_prose() || after.value.empty()) return false;
    if (!is_cut(after.value, asked)) return after.is_code_box;
    return after.element.try_call("holdsSpread", {asked}, progress).value_or(true) == true;
}

// The field itself, or the one that was drawn or opened in its place and has the focus.
std::optional<TextField> field_afterwards(const TextField& before, const Progress& progress) {
    if (auto same = inspect_again(before, progress); same && same->takes_text()) return same;
    auto focus = before.element.world.tab()->dialog() ? std::nullopt : focus_if_any(before.element.world, progress);
    return focus && focus->takes_text() ? focus : std::nullopt;
}

// All of a code editor's text, drawn or not. It leaves the caret at the end.
std::optional<std::string> whole_code(ActionScope& scope, const TextField& editor) {
    if (!editor.has_focus) return std::nullopt;
    scope.input().press({key_named("Control"), key_named("a")});
    const Json copied = editor.element.call("copy", {}, scope.progress);
    scope.input().press({key_named("ArrowRight")});
    return copied.is_string() ? std::optional(copied.get<std::string>()) : std::nullopt;
}

// Its lines may be drawn in any order, and wrapped.
bool draws_text(const Edit& edit, const TextField& after) {
    const std::string drawn = without_spaces(after.drawn);
    const auto is_drawn = [&](const std::string& line) { return contains(drawn, without_spaces(line)); };
    return after.drawn != edit.before.drawn && std::ranges::all_of(split(edit.text, "\n"), is_drawn);
}

Fate fate_of_code(ActionScope& scope, const Edit& edit, const TextField& after, TextEntry& entry) {
    if (after.kind == Kind::Code && is_as_asked(edit, after.value)) return Fate::Kept;
    // Selecting all of it would lose the caret.
    const auto whole = edit.insertion == Insertion::AtCaret ? std::nullopt : whole_code(scope, after);
    if (!whole && after.is_hidden()) {
        if (draws_text(edit, after)) return Fate::Kept;
        const bool ignored_it = after.drawn == edit.before.drawn && !trim(after.drawn).empty() && !edit.text.empty();
        if (!ignored_it) return Fate::Unreadable;
        throw Error(Code::NotActionable, "{} shows no change. It may be read-only.", edit.before.summary);
    }
    if (whole && !after.is_private) entry.held = whole;
    if (whole && is_as_asked(edit, *whole)) return Fate::Kept;
    throw Error(Code::NotActionable, "{} did not take the text as it is, and holds {}.", edit.before.summary,
                held_text(entry));
}

Fate fate_of_text(ActionScope& scope, const Edit& edit, const TextField& after, TextEntry& entry) {
    const TextField& before = edit.before;
    const std::string& value = after.value;
    const bool was_cut = is_cut(value, entry.asked);
    if (is_as_asked(edit, value)) return Fate::Kept;
    if (is_spread(after, entry.asked, scope.progress)) {
        entry.next_field = after.focus_elsewhere.value_or("");
        return Fate::SpreadOverFields;
    }
    const bool may_be_split = before.kind == Kind::Block && contains(edit.text, "\n");
    if (may_be_split && after.element.world.call("showsLines", {edit.text}, scope.progress) == true)
        return Fate::MadeBlocks;
    if (value.empty() && after.element.try_call("madeTags", {edit.text}, scope.progress) == true) return Fate::MadeTags;
    if (after.kind == Kind::Hidden && !after.value_form && !(after.is_input && !value.empty()))
        return draws_text(edit, after) ? Fate::Kept : Fate::Unreadable;
    const bool is_as_before =
        value == before.value && !mean_the_same(value, entry.asked) && !(was_cut && after.is_full);
    if (trim(value).empty() || is_as_before || is_on_template(edit, value))
        throw Error(Code::NotActionable, "{} refused or undid the text, and holds {}.", before.summary,
                    held_text(entry));
    // What it holds cannot be told, so nobody could judge whether that will do.
    if (was_cut && after.is_private)
        throw Error(Code::NotActionable, "{} kept only the start of the text.", before.summary);
    return Fate::Changed;
}

}  // namespace

TextEntry read_back(ActionScope& scope, const Edit& edit) {
    const TextField& before = edit.before;
    scope.settle();
    TextEntry entry{.asked = edit.insertion == Insertion::Append ? before.value + edit.text : edit.text};
    if (edit.insertion == Insertion::AtCaret && !before.is_private) entry.typed_over = before.selected;
    if (edit.insertion == Insertion::Replace && !before.is_hidden())
        entry.replaced_lines = split(before.value, "\n").size();

    const auto after = field_afterwards(before, scope.progress);
    if (!after) {
        if (before.element.world.is_current() && !scope.tab()->dialog()) entry.fate = Fate::Unreadable;
        return entry;
    }
    if (!after->is_private || after->value.empty()) entry.held = after->value;
    // The focus may have gone on to a field that has nothing to do with the text.
    const bool is_stranger = after->element.handle != before.element.handle && before.takes_text() &&
                             after->summary != before.summary && !after->holds_prose();
    if (is_stranger) {
        entry.fate = is_as_asked(edit, after->value) ? Fate::Kept : Fate::Unreadable;
    } else {
        entry.fate = (before.holds_code() ? fate_of_code : fate_of_text)(scope, edit, *after, entry);
    }
    if (after->kind == Kind::Line || after->kind == Kind::Area)
        std::ignore = after->element.try_call("watchForRewrite", {}, scope.progress);
    if (entry.fate == Fate::Unreadable || (after->is_hidden() && entry.held == "")) entry.held.reset();
    return entry;
}

}  // namespace browser_agent
