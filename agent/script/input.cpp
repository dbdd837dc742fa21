#include "agent/script/input.h"

#include <string>

#include "base/text.h"
#include "cdp/input/keys.h"

namespace browser_agent::code_mode {
namespace {

// The driver counts on a page having been observed before it gets input: for points, for the speed of indices, and to
// know a password field before the page offers to show it.
void observe_if_new(Call& call) {
    Observer& observer = call.place.driver.observer();
    if (observer.shown().url.empty() || observer.is_outdated(call.progress)) call.place.driver.observe(call.progress);
}

}  // namespace

int index_for(Call& call, const Element& element) {
    observe_if_new(call);
    return call.place.driver.observer().index_of(element);
}

Outcome perform_input(Call& call, const Json& action) {
    observe_if_new(call);
    return call.perform(action);
}

void type_text(Call& call, const Json& index, bool clear) {
    const std::string text = text_at(call.fields, "text");
    if (call.place.resources.secrets.has_placeholder(text)) call.place.filter_name.clear();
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

}  // namespace browser_agent::code_mode
