#include "agent/actions/handlers/keyboard.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "agent/actions/handlers/rows.h"
#include "agent/actions/input/aim.h"
#include "agent/actions/input/secret_rules.h"
#include "base/text.h"
#include "base/text/case_folding.h"
#include "credentials/literal.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_chords = 200;
constexpr std::size_t most_paced_characters = 64;

// Returns the value that the text means.
std::string set_value(ActionScope& scope, const TextField& field, const std::string& text) {
    std::ignore = aim_at(scope, field.as_target(), IfDisabled::Refuse);
    scope.begin_change();
    const bool is_secret = scope.resources.secrets.has_placeholder(text);
    const Json value = field.element.call(
        "setValue", {is_secret ? fill_for(field.element, text, scope) : without_literal_marks(text), is_secret},
        scope.progress);
    if (!value.is_string())
        throw Error(Code::InvalidAction, "{} takes {}.", field.summary, field.value_form.value_or(""));
    scope.outcome.sent_input = true;
    return value.get<std::string>();
}

void empty_field(ActionScope& scope, const Element& field) {
    if (field.call("selectValue", {}, scope.progress) != true)
        scope.input().press({key_named("Control"), key_named("a")});
    scope.input().press({key_named("Backspace")});
    // Some put a default into an empty field, which the first key then has to replace.
    std::ignore = field.try_call("selectValue", {}, scope.progress);
}

// Nothing if the focus has left the document, or the document has gone.
std::optional<TextField> focus_if_any(const World& world, const Progress& progress) {
    try {
        return focus_in(world, progress);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        return std::nullopt;
    }
}

// Follows the focus from box to box, and types over what they hold.
void type_code(ActionScope& scope, const Element& first_box, std::string_view text) {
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
        if (!focus || !focus->takes_text) break;
        if (std::exchange(box.handle, focus->element.handle) != focus->element.handle && !focus->value.empty())
            box.call("selectValue", {}, scope.progress);
    }
}

// A field that is drawn anew, or a search overlay, takes the focus together with the text so far.
void require_focus_kept(ActionScope& scope, const TextField& field, std::string_view typed) {
    const auto focus = focus_if_any(field.element.world, scope.progress);
    if (!focus || focus->element.handle == field.element.handle) return;
    if (focus->takes_text && fold_case(focus->value).ends_with(fold_case(typed))) return;
    throw Error(Code::NotActionable, "{} lost the focus to {} after the first key, so the rest was not typed.",
                field.summary, focus->summary);
}

// Keys are sent in one go, unless the page needs a moment after each, as masks do to move the caret.
void type_keys(ActionScope& scope, const TextField& field, std::string_view text) {
    const auto keys = characters(text);
    for (std::size_t typed = 0; typed < most_paced_characters && keys.size() > typed + 1; ++typed) {
        scope.input().type(keys[typed]);
        text.remove_prefix(keys[typed].size());
        const bool needs_pacing = let_keystroke_land(field.element.world, false, scope.progress);
        if (typed == 0 && field.takes_text) require_focus_kept(scope, field, keys[0]);
        if (!needs_pacing) break;
    }
    scope.input().type(text);
}

// Returns the text as the page would give it back, with a secret as its placeholder.
std::string enter_text(ActionScope& scope, const TextField& field, const std::string& text, bool clear) {
    const Element& element = field.element;
    const bool has_value = field.takes_text && !field.value.empty();
    if (has_value && !clear && field.holds_secret) {
        throw Error(Code::NotPermitted, "A field with a secret can only be replaced as a whole.");
    }
    if (!clear && !field.is_code_box && field.is_full) throw Error(Code::NotActionable, "{} is full.", field.summary);
    const bool is_secret = scope.resources.secrets.has_placeholder(text);
    const std::string filled = is_secret ? fill_for(element, text, scope) : without_literal_marks(text);
    if (is_secret && field.max_length > 0 && !field.is_code_box && field.max_length < std::ssize(characters(filled))) {
        throw Error(Code::NotActionable, "{} is too short for that secret.", field.summary);
    }
    if (has_value && clear) empty_field(scope, element);
    if (has_value && !clear) scope.input().press({key_named("Control"), key_named("End")});
    if (is_secret) {
        type_secret(scope, element, filled, field.is_code_box);
    } else if (field.is_code_box) {
        type_code(scope, element, filled);
    } else {
        type_keys(scope, field, filled);
    }
    return scope.resources.secrets.redactor().redact(clear ? filled : field.value + filled);
}

}  // namespace

BoundFields TypeAction::fields() {
    return {{"index", &target.index}, {"x", &target.x},  {"y", &target.y},
            {"text", &text},          {"clear", &clear}, {"submit", &submit}};
}

TypeAction::Result TypeAction::run(ActionScope& scope) const {
    TextField field = find_field(scope.finder(), target);
    std::string typed = text;
    std::erase(typed, '\r');
    bool submits = submit.value_or(false);
    if (field.is_single_line) {
        submits = submits || typed.ends_with('\n');
        if (typed.ends_with('\n')) typed.pop_back();
        std::ranges::replace(typed, '\n', ' ');
    }
    // Also before the click, so that a refusal leaves the page untouched.
    if (scope.resources.secrets.has_placeholder(typed)) std::ignore = fill_for(field.element, typed, scope);
    check_text(scope, field, typed);
    require_writable(scope, field);
    const bool takes_keys = !field.value_form;
    if (takes_keys) field = focus_on(scope, field);
    check_text(scope, field, typed);
    const std::string asked =
        takes_keys ? enter_text(scope, field, typed, clear.value_or(true)) : set_value(scope, field, typed);
    scope.settle();
    Result result{field.summary, read_back(scope, field, asked)};
    result.pressed_enter = submits && field.element.world.is_current() && !scope.tab()->dialog();
    if (result.pressed_enter) scope.input().press({key_named("Enter")});
    return result;
}

Summary TypeAction::describe(const Result& result) {
    return {fmt::format("Typed into {}.", result.field),
            std::string(trim(entry_text(result.entry) + (result.pressed_enter ? " Pressed Enter." : "")))};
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
            "into index, x,y or else the focus; replaces the content unless clear is false; submit presses Enter. Also "
            "sets sliders, colours and dates (2030-12-31, 23:59)",
            Effect::Changes,
            {.tool_summary = "Types text, or a secret as {{name}},", .targeting = Targeting::ElementOrFocus}),
        row<SendKeysAction>(R"(such as "Escape", "Control+a" or "Tab Tab Enter". Arrows move a clicked slider exactly)",
                            Effect::Changes, {.tool_summary = "Presses keys,"})};
}

}  // namespace browser_agent
