// Input by index, by point and to the focus.
#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>

#include "agent/actions/handlers/files.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/actions/handlers/pointer.h"
#include "agent/actions/handlers/reading.h"
#include "agent/actions/handlers/view.h"
#include "agent/code_mode/operations.h"
#include "base/text.h"
#include "cdp/input/keys.h"
#include "config/credential.h"
#include "credentials/literal.h"

namespace browser_agent::code_mode {
namespace {

constexpr double longest_scroll = 1e6;

// The driver counts on a page having been observed before it gets input: for points, for the speed of indices, and to
// know a password field before the page offers to show it.
void observe_if_new(Call& call) {
    Observer& observer = call.program.driver.observer();
    if (observer.shown().url.empty() || observer.is_outdated(call.progress)) call.program.driver.observe(call.progress);
}

void note_aim_by_view(const Call& call) {
    ProgramTrace& trace = call.program.trace;
    trace.aims_by_view = trace.aims_by_view || !trace.has_own_snapshot;
}

// Programs also write it as in a snapshot: "[12]".
std::optional<int> index_of(const Call& call) {
    const Json& given = member(call.fields, "index");
    if (given.is_null()) return std::nullopt;
    const auto words = split(plain_text(given), "[]");
    const double number = words.size() == 1 ? parse_number(words[0]).value_or(-1) : -1;
    const int index = integer_at({{"index", number}}, "index");
    if (number < 0 || number != index)
        throw Error(Code::InvalidAction, "A ref is the number in brackets in a snapshot.");
    note_aim_by_view(call);
    return index;
}

// No model reads what a program copies from a file or a page into a field, so that must not be able to name a secret.
std::string text_to_type(const std::string& given, const Script& script, const Secrets& secrets) {
    const std::string text = script.task != nullptr ? script.task->with_values_literal(given) : given;
    const std::vector<Placeholder> in_code = find_placeholders(script.code);
    const std::vector<SecretSummary> known = secrets.summaries();
    std::string marked;
    std::size_t done = 0;
    for (const Placeholder& placeholder : find_placeholders(text)) {
        const auto is_it = [&](const auto& other) { return same_secret_name(other.name, placeholder.name); };
        if (std::ranges::any_of(in_code, is_it)) continue;
        if (std::ranges::any_of(known, is_it)) {
            throw Error(Code::NotPermitted, "A program types {} only if its own code has that placeholder.",
                        placeholder_for(placeholder.name));
        }
        const auto [begin, end] = placeholder.range;
        marked.append(text, done, begin - done).append(marked_literal(text.substr(begin, end - begin)));
        done = end;
    }
    return marked.append(text, done);
}

template <typename Typed>
Attempt by_index(Call& call) {
    call.enter_tab();
    auto action = call.action<Typed>({"button", "count", "modifiers"});
    action.target.index = index_of(call);
    call.perform(action);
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
    press_chord(call, std::nullopt);
    return Json();
}

template <typename Typed>
Attempt by_point(Call& call) {
    call.enter_tab();
    note_aim_by_view(call);
    perform_input(call, call.action<Typed>({"x", "y", "path", "button", "count", "modifiers"}));
    return Json();
}

Attempt scroll(Call& call) {
    call.enter_tab();
    for (const auto& [field, forwards, backwards] :
         {std::tuple("scrollX", "right", "left"), {"scrollY", "down", "up"}}) {
        const double distance = std::round(number_at(call.fields, field));
        if (distance == 0) continue;
        auto action = call.action<ScrollAction>({"x", "y"});
        action.direction = distance > 0 ? forwards : backwards;
        action.amount = static_cast<int>(std::min(std::abs(distance), longest_scroll));
        perform_input(call, action);
    }
    return Json();
}

template <bool Accept>
Attempt answer_dialog(Call& call) {
    call.enter_tab();
    call.fields["accept"] = Accept;
    call.perform(call.action<DialogAction>({"accept", "text"}));
    return Json();
}

Attempt evaluate(Call& call) {
    call.enter_tab();
    const Outcome outcome = call.perform(call.action<EvaluateAction>({"code"}));
    auto boxed = parse_json(outcome.result_of<EvaluateAction>()->value.value_or(""));
    if (!boxed || !boxed->is_object())
        throw Error(Code::ScriptError, "The code gave no JSON value: {}", shorten(outcome.summary.text(), 200));
    return boxed;
}

}  // namespace

int index_for(Call& call, const Element& element) {
    observe_if_new(call);
    return call.program.driver.observer().index_of(element);
}

Outcome perform_input(Call& call, const Action& action) {
    observe_if_new(call);
    return call.perform(action);
}

void type_text(Call& call, std::optional<int> index, bool clear) {
    const std::string text =
        text_to_type(text_at(call.fields, "text"), call.program.script, call.program.resources.secrets);
    if (call.program.resources.secrets.has_placeholder(text)) call.program.filter_name.clear();
    const Outcome outcome = perform_input(call, TypeAction{.target = {.index = index}, .text = text, .clear = clear});
    const TextEntry::Fate fate = outcome.result_of<TypeAction>()->entry.fate;
    if (fate == TextEntry::Fate::Changed || fate == TextEntry::Fate::SpreadOverFields)
        call.notes.push_back(outcome.summary.text());
}

void press_chord(Call& call, std::optional<int> index) {
    if (parse_chords(text_at(call.fields, "keys")).size() > 1)
        throw Error(Code::InvalidAction, "Give one key or one chord, such as Control+a.");
    perform_input(call, SendKeysAction{.target = {.index = index}, .keys = text_at(call.fields, "keys")});
}

void give_paths(Call& call, int index) {
    const Json& paths = member(call.fields, "paths");
    if (!paths.is_array() || !std::ranges::all_of(paths, &Json::is_string))
        throw Error(Code::InvalidAction, "A path is a string.");
    const Place input{.index = index};
    call.perform(paths.empty() ? Action(ClearFilesAction{input})
                               : UploadFileAction{input, paths.get<std::vector<std::string>>()});
}

std::vector<OperationSpec> input_operations() {
    return {{"tab.click", by_index<ClickAction>},
            {"tab.hover", by_index<HoverAction>},
            {"tab.type", type<false>},
            {"tab.fill", type<true>},
            {"tab.keyboard", press},
            {"tab.evaluate", evaluate},
            {"cua.click", by_point<ClickAction>},
            {"cua.move", by_point<HoverAction>},
            {"cua.drag", by_point<DragAction>},
            {"cua.scroll", scroll},
            {"cua.keypress", press},
            {"cua.type", type<false>},
            {"dialog.accept", answer_dialog<true>},
            {"dialog.dismiss", answer_dialog<false>}};
}

}  // namespace browser_agent::code_mode
