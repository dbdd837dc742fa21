#include "agent/actions/handlers/keyboard.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "agent/actions/handlers/rows.h"
#include "agent/actions/input/secret_rules.h"
#include "agent/actions/input/setting.h"
#include "agent/actions/input/typing.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_chords = 200;

// Words that were selected on purpose are what is meant, even if `clear` was forgotten: the rest would be lost.
Insertion insertion_for(const TypeAction& action, const TextField& field) {
    if (action.clear == true) return Insertion::Replace;
    const bool has_target = action.target.has_index_or_point() || !action.target.phrase().empty();
    const bool has_lines = !field.is_input && field.kind != TextField::Kind::Hidden;
    if (field.is_selection_kept || (!has_target && has_lines && !field.selected.empty())) return Insertion::AtCaret;
    if (!action.clear) return Insertion::Replace;
    return has_target ? Insertion::Append : Insertion::AtCaret;
}

// Where there are no lines, a line break could only be the key that sends or runs.
std::string fitted_to(const TextField& field, std::string text) {
    const bool may_run_lines = !field.takes_text() || field.kind == TextField::Kind::Hidden;
    if (!field.is_input && !may_run_lines) return text;
    text.erase(text.find_last_not_of('\n') + 1);
    if (!field.is_input && contains(text, "\n"))
        throw Error(Code::NotActionable, "{} takes one line at a time. Type each with submit.", field.summary);
    std::ranges::replace(text, '\n', ' ');
    return text;
}

// Since the last key, a dialog may have taken the focus, or the field may have been drawn anew without it.
bool regains_focus(const TextField& field, const TextEntry& entry, const Progress& progress) {
    const bool is_plain = field.kind == TextField::Kind::Line || field.kind == TextField::Kind::Area;
    if (!is_plain || entry.fate == TextEntry::Fate::SpreadOverFields) return true;
    if (const auto same = take_focus(field.element, progress)) return same->has_focus;
    const auto stand_in = focus_if_any(field.element.world, progress);
    return stand_in && stand_in->takes_text();
}

}  // namespace

BoundFields TypeAction::fields() {
    return {{"index", &target.index}, {"description", &target.description},
            {"x", &target.x},         {"y", &target.y},
            {"text", &text},          {"clear", &clear},
            {"submit", &submit}};
}

TypeAction::Result TypeAction::run(ActionScope& scope) const {
    TextField field = find_field(scope.finder(), target);
    const bool is_secret = scope.resources.secrets.has_placeholder(text);
    // Also before the click, so that a refusal leaves the page untouched.
    if (is_secret) std::ignore = scope.resources.secrets.fill(text, field.element.world.origin(scope.progress));
    std::string typed = replace_all(text, "\r", "");
    if (field.is_input) typed = fitted_to(field, typed);
    check_text(scope, field, typed);
    require_writable(scope, field);
    Result result{field.summary};
    if (field.value_form) {
        result.entry = set_input(scope, field, typed);
    } else if (field.role == "slider" && !field.takes_text()) {
        result.entry = set_slider(scope, field, typed);
    } else if (field.sections && !is_secret) {
        result.entry = set_sections(scope, field, typed);
    } else {
        field = focus_on(scope, field);
        typed = fitted_to(field, typed);
        check_text(scope, field, typed);
        result = {field.summary, type_into(scope, field, typed, insertion_for(*this, field))};
    }
    if (is_spoilt(result.entry)) scope.outcome.spoilt = {result.field, result.entry.asked, result.entry.held.value()};
    const bool submits = submit.value_or(false);
    result.dropped_line_break = !submits && text.ends_with('\n') && !typed.ends_with('\n');
    if (!submits || scope.outcome.spoilt || !field.element.world.is_current() || scope.tab()->dialog()) return result;
    result.pressed_enter = regains_focus(field, result.entry, scope.progress);
    scope.outcome.ends_list = result.lost_focus = !result.pressed_enter;
    if (result.pressed_enter) scope.input().press({key_named("Enter")});
    return result;
}

Summary TypeAction::describe(const Result& result) const {
    std::string news = entry_text(result.entry);
    if (result.dropped_line_break) news += " The line break was left out: submit presses Enter.";
    if (submit == true && is_spoilt(result.entry)) news += " So Enter was not pressed.";
    if (result.lost_focus) news += " It then lost the focus, so Enter was not pressed.";
    if (result.pressed_enter) news += " Pressed Enter.";
    return {fmt::format("Typed into {}.", result.field), std::string(trim(news))};
}

SendKeysAction::Result SendKeysAction::run(ActionScope& scope) const {
    const auto once = parse_chords(keys);
    const int rounds = times.value_or(1);
    if (rounds < 1 || once.size() * rounds > most_chords)
        throw Error(Code::InvalidAction, "From 1 to {} keys can be pressed at a time.", most_chords);
    if (target.index) {
        const Target found = scope.finder().find(target);
        scope.begin_change();
        if (found.element.value().call("focusControl", {}, scope.progress) != true)
            throw Error(Code::NotActionable, "{} does not take the focus.", found.summary);
        scope.settle();
    }
    std::vector<Chord> chords;
    for (int round = 0; round < rounds; ++round) chords.insert(chords.end(), once.begin(), once.end());
    const World page = page_world(scope.tab(), scope.tab()->main_frame(), scope.progress);
    for (std::size_t sent = 0; sent < chords.size(); ++sent) {
        if (sent > 0 && chords[sent - 1].back().name == "Enter") scope.settle();
        if (!page.is_current() || page.tab() != scope.tab() || page.tab()->dialog()) return {sent, true};
        check_chord(scope, chords[sent]);
        scope.input().press(chords[sent]);
    }
    return {chords.size()};
}

Summary SendKeysAction::describe(const Result& result) {
    if (!result.page_was_left) return {.news = "Pressed the keys."};
    return {.news = fmt::format("Pressed the first {} of the keys; the rest were meant for the page before.",
                                result.pressed)};
}

std::vector<ActionSpec> keyboard_actions() {
    return {
        row<TypeAction>(
            "aims as click does, or at the focus; replaces all of the content. clear:false appends or, with no target, "
            "types at the caret or over the selection. Only submit presses Enter. Also sets sliders, colours and dates "
            "(2030-12-31, 23:59)",
            Effect::Changes,
            {.tool_summary = "Types text, or a secret as {{name}},", .targeting = Targeting::ElementOrFocus}),
        row<SendKeysAction>(R"(such as "Escape", "Control+a" or "Tab Tab Enter". Arrows move a clicked slider exactly)",
                            Effect::Changes, {.tool_summary = "Presses keys,"})};
}

}  // namespace browser_agent
