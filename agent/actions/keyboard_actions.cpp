#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "agent/actions/aim.h"
#include "agent/actions/secret_rules.h"
#include "agent/actions/table.h"
#include "agent/actions/text_field.h"
#include "base/case_folding.h"
#include "base/text.h"
#include "credentials/literal.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_chords = 200;
constexpr std::size_t most_paced_characters = 64;

// Returns the value that the text means.
std::string set_value(ActionScope& scope, const Target& field, const std::string& text) {
    std::ignore = aim_at(scope, field, IfDisabled::Refuse);
    scope.begin_change();
    const bool is_secret = scope.resources.secrets.has_placeholder(text);
    const Json value = field.element.value().call(
        "setValue", {is_secret ? fill_for(field.element.value(), text, scope) : without_literal_marks(text), is_secret},
        scope.progress);
    if (!value.is_string())
        throw Error(Code::InvalidAction, "{} takes {}.", field.summary, text_at(field.facts, "valueForm"));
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

// Null if the focus has left the document, or the document cannot say.
Json focus_in(const World& world, const Progress& progress) {
    try {
        return world.call("focusHere", {}, progress);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        return nullptr;
    }
}

// Follows the focus from box to box, and types over what they hold.
void type_code(ActionScope& scope, const Element& first_box, std::string_view text) {
    const World& world = first_box.world;
    Element box = first_box;
    const auto has_moved = [&](const Json& focus) { return integer_at(focus, "handle", box.handle) != box.handle; };
    for (const auto key : characters(text)) {
        scope.input().type(key);
        text.remove_prefix(key.size());
        if (text.empty()) break;
        let_keystroke_land(world, true, scope.progress);
        Json focus = focus_in(world, scope.progress);
        if (!has_moved(focus) && flag_at(focus, "isFull")) {
            scope.settle();
            focus = focus_in(world, scope.progress);
            if (!has_moved(focus)) break;
        }
        if (!flag_at(focus, "takesText")) break;
        if (!has_moved(focus)) continue;
        box.handle = integer_at(focus, "handle");
        if (!text_at(focus, "value").empty()) box.call("selectValue", {}, scope.progress);
    }
}

// A field that is drawn anew, or a search overlay, takes the focus together with the text so far.
void require_focus_kept(ActionScope& scope, const Target& field, std::string_view typed) {
    const Element& element = field.element.value();
    const Json focus = focus_in(element.world, scope.progress);
    const bool is_elsewhere = integer_at(focus, "handle", element.handle) != element.handle;
    const bool is_successor =
        flag_at(focus, "takesText") && fold_case(text_at(focus, "value")).ends_with(fold_case(typed));
    if (!is_elsewhere || is_successor) return;
    throw Error(Code::NotActionable, "{} lost the focus to {} after the first key, so the rest was not typed.",
                field.summary, summary_of(focus));
}

// Keys are sent in one go, unless the page needs a moment after each, as masks do to move the caret.
void type_keys(ActionScope& scope, const Target& field, std::string_view text) {
    const auto keys = characters(text);
    for (std::size_t typed = 0; typed < most_paced_characters && keys.size() > typed + 1; ++typed) {
        scope.input().type(keys[typed]);
        text.remove_prefix(keys[typed].size());
        const bool needs_pacing = let_keystroke_land(field.element.value().world, false, scope.progress);
        if (typed == 0 && flag_at(field.facts, "takesText")) require_focus_kept(scope, field, keys[0]);
        if (!needs_pacing) break;
    }
    scope.input().type(text);
}

// Returns the text as the page would give it back, with a secret as its placeholder.
std::string enter_text(ActionScope& scope, const Target& field, const std::string& text, bool clear) {
    const Element& element = field.element.value();
    const bool has_value = flag_at(field.facts, "takesText") && !text_at(field.facts, "value").empty();
    const bool is_code_box = flag_at(field.facts, "isCodeBox");
    if (has_value && !clear && flag_at(field.facts, "holdsSecret")) {
        throw Error(Code::NotPermitted, "A field with a secret can only be replaced as a whole.");
    }
    if (!clear && !is_code_box && flag_at(field.facts, "isFull"))
        throw Error(Code::NotActionable, "{} is full.", field.summary);
    const bool is_secret = scope.resources.secrets.has_placeholder(text);
    const std::string filled = is_secret ? fill_for(element, text, scope) : without_literal_marks(text);
    const int max_length = integer_at(field.facts, "maxLength");
    if (is_secret && max_length > 0 && !is_code_box && max_length < std::ssize(characters(filled))) {
        throw Error(Code::NotActionable, "{} is too short for that secret.", field.summary);
    }
    if (has_value && clear) empty_field(scope, element);
    if (has_value && !clear) scope.input().press({key_named("Control"), key_named("End")});
    if (is_secret) {
        type_secret(scope, element, filled, is_code_box);
    } else if (is_code_box) {
        type_code(scope, element, filled);
    } else {
        type_keys(scope, field, filled);
    }
    return scope.resources.secrets.redactor().redact(clear ? filled : text_at(field.facts, "value") + filled);
}

std::string type(ActionScope& scope, const Json& fields) {
    Target field = find_field(scope, fields);
    std::string text = text_at(fields, "text");
    std::erase(text, '\r');
    bool submit = flag_at(fields, "submit");
    if (flag_at(field.facts, "isSingleLine")) {
        submit = submit || text.ends_with('\n');
        if (text.ends_with('\n')) text.pop_back();
        std::ranges::replace(text, '\n', ' ');
    }
    // Also before the click, so that a refusal leaves the page untouched.
    if (scope.resources.secrets.has_placeholder(text)) std::ignore = fill_for(field.element.value(), text, scope);
    check_text(scope, field.facts, text);
    require_writable(scope, field);
    const bool takes_keys = !field.facts.contains("valueForm");
    if (takes_keys) field = focus_on(scope, field);
    check_text(scope, field.facts, text);
    const std::string expected =
        takes_keys ? enter_text(scope, field, text, flag_at(fields, "clear", true)) : set_value(scope, field, text);
    scope.settle();
    std::string output = fmt::format("Typed into {}.{}", field.summary, read_back(scope, field, expected));
    if (submit && field.element.value().world.is_current() && !scope.tab()->dialog()) {
        scope.input().press({key_named("Enter")});
        output += " Pressed Enter.";
    }
    return output;
}

std::string send_keys(ActionScope& scope, const Json& fields) {
    const auto once = parse_chords(text_at(fields, "keys"));
    const int times = integer_at(fields, "times", 1);
    if (times < 1 || once.size() * times > most_chords)
        throw Error(Code::InvalidAction, "From 1 to {} keys can be pressed at a time.", most_chords);
    std::vector<Chord> chords;
    for (int round = 0; round < times; ++round) chords.insert(chords.end(), once.begin(), once.end());
    const World page = page_world(scope.tab(), scope.tab()->main_frame(), scope.progress);
    for (std::size_t sent = 0; sent < chords.size(); ++sent) {
        if (sent > 0 && chords[sent - 1].back().name == "Enter") scope.settle();
        if (!page.is_current() || page.tab() != scope.tab() || page.tab()->dialog()) {
            return fmt::format("Pressed the first {} of the keys; the rest were meant for the page before.", sent);
        }
        check_chord(scope, chords[sent]);
        scope.input().press(chords[sent]);
    }
    return "Pressed the keys.";
}

}  // namespace

std::vector<ActionSpec> keyboard_actions() {
    using enum FieldType;
    return {
        {"type",
         "into index, x,y or else the focus; replaces the content unless clear is false; submit presses Enter. Also "
         "sets sliders, colours and dates (2030-12-31, 23:59)",
         {{"index", Integer}, {"x", Number}, {"y", Number}, {"text", Text, true}, {"clear", Flag}, {"submit", Flag}},
         Effect::Changes,
         type},
        {"send_keys",
         R"(such as "Escape", "Control+a" or "Tab Tab Enter". Arrows move a clicked slider exactly)",
         {{"keys", Text, true}, {"times", Integer}},
         Effect::Changes,
         send_keys}};
}

}  // namespace browser_agent
