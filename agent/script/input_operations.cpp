// Input by index, by point and to the focus.
#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>

#include "agent/script/operations.h"
#include "base/text.h"
#include "cdp/input/keys.h"

namespace browser_agent::code_mode {
namespace {

constexpr double longest_scroll = 1e6;

// The driver counts on a page having been observed before it gets input: for points, for the speed of indices, and to
// know a password field before the page offers to show it.
void observe_if_new(Call& call) {
    Observer& observer = call.program.driver.observer();
    if (observer.shown().url.empty() || observer.is_outdated(call.progress)) call.program.driver.observe(call.progress);
}

// Null if the call has none. Programs also write it as in a snapshot: "[12]".
Json index_of(const Call& call) {
    const Json& given = member(call.fields, "index");
    if (given.is_null()) return nullptr;
    const auto words = split(given.is_string() ? given.get<std::string>() : to_text(given), "[]");
    const double number = words.size() == 1 ? parse_number(words[0]).value_or(-1) : -1;
    const int index = integer_at({{"index", number}}, "index");
    if (number < 0 || number != index)
        throw Error(Code::InvalidAction, "A ref is the number in brackets in a snapshot.");
    return index;
}

Attempt by_index(Call& call, std::string_view name) {
    call.enter_tab();
    call.fields["index"] = index_of(call);
    call.perform(call.action(name, {"index", "button", "count", "modifiers"}));
    return Json();
}

template <bool Clear>
Attempt type(Call& call) {
    call.enter_tab();
    type_text(call, index_of(call), Clear);
    return Json();
}

Attempt press(Call& call) {
    call.enter_tab();
    press_chord(call);
    return Json();
}

Attempt by_point(Call& call, std::string_view name) {
    call.enter_tab();
    perform_input(call, call.action(name, {"x", "y", "path", "button", "count", "modifiers"}));
    return Json();
}

Attempt scroll(Call& call) {
    call.enter_tab();
    for (const auto& [field, forwards, backwards] :
         {std::tuple("scrollX", "right", "left"), {"scrollY", "down", "up"}}) {
        const double distance = std::round(number_at(call.fields, field));
        if (distance == 0) continue;
        Json action = call.action("scroll", {"x", "y"});
        action.update({{"direction", distance > 0 ? forwards : backwards},
                       {"amount", std::min(std::abs(distance), longest_scroll)}});
        perform_input(call, action);
    }
    return Json();
}

template <bool Accept>
Attempt answer_dialog(Call& call) {
    call.enter_tab();
    Json action = call.action("dialog", {"text"});
    action["accept"] = Accept;
    call.perform(action);
    return Json();
}

Attempt evaluate(Call& call) {
    call.enter_tab();
    const std::string output = call.perform(call.action("evaluate", {"code"})).own_output;
    auto boxed = parse_json(output);
    if (!boxed || !boxed->is_object())
        throw Error(Code::ScriptError, "The code gave no JSON value: {}", shorten(output, 200));
    return boxed;
}

}  // namespace

int index_for(Call& call, const Element& element) {
    observe_if_new(call);
    return call.program.driver.observer().index_of(element);
}

Outcome perform_input(Call& call, const Json& action) {
    observe_if_new(call);
    return call.perform(action);
}

void type_text(Call& call, const Json& index, bool clear) {
    const std::string text = text_at(call.fields, "text");
    if (call.program.resources.secrets.has_placeholder(text)) call.program.filter_name.clear();
    Json action{{"action", "type"}, {"text", text}, {"clear", clear}};
    if (!index.is_null()) action["index"] = index;
    const Outcome outcome = perform_input(call, action);
    // The action says what the field holds only where that is not what was typed.
    if (contains(outcome.own_output, " holds ")) call.notes.push_back(outcome.own_output);
}

void press_chord(Call& call) {
    if (parse_chords(text_at(call.fields, "keys")).size() > 1)
        throw Error(Code::InvalidAction, "Give one key or one chord, such as Control+a.");
    perform_input(call, call.action("send_keys", {"keys"}));
}

std::vector<OperationSpec> input_operations() {
    return {{"tab.click", [](Call& call) { return by_index(call, "click"); }},
            {"tab.hover", [](Call& call) { return by_index(call, "hover"); }},
            {"tab.type", type<false>},
            {"tab.fill", type<true>},
            {"tab.keyboard", press},
            {"tab.evaluate", evaluate},
            {"cua.click", [](Call& call) { return by_point(call, "click"); }},
            {"cua.move", [](Call& call) { return by_point(call, "hover"); }},
            {"cua.drag", [](Call& call) { return by_point(call, "drag"); }},
            {"cua.scroll", scroll},
            {"cua.keypress", press},
            {"cua.type", type<false>},
            {"dialog.accept", answer_dialog<true>},
            {"dialog.dismiss", answer_dialog<false>}};
}

}  // namespace browser_agent::code_mode
