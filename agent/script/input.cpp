#include "agent/script/input.h"

#include <string>

#include "base/text.h"
#include "cdp/keys.h"

namespace browser_agent::code_mode {

int index_for(Call& call, const Element& element) {
    // Until something was shown, the driver would look at the whole page for each index.
    if (call.place.driver.observer().shown().url.empty()) call.place.driver.observe(call.progress);
    return call.place.driver.observer().index_of(element);
}

Outcome perform_at_point(Call& call, const Json& action) {
    if (call.place.driver.observer().is_outdated(call.progress)) call.place.driver.observe(call.progress);
    return call.perform(action);
}

void type_text(Call& call, const Json& index, bool clear) {
    const std::string text = text_at(call.fields, "text");
    const Secrets& secrets = call.place.resources.secrets;
    if (secrets.has_placeholder(text)) call.place.filter_name.clear();
    Json action{{"action", "type"}, {"text", text}, {"clear", clear}};
    if (!index.is_null()) action["index"] = index;
    const Outcome outcome = call.perform(action);
    // The action says what the field holds only where that is not what was typed.
    if (contains(outcome.own_output, " holds ")) call.notes.push_back(outcome.own_output);
}

void press_chord(Call& call) {
    const auto chords = parse_chords(text_at(call.fields, "keys"));
    if (chords.size() > 1) throw Error(Code::InvalidAction, "Give one key or one chord, such as Control+a.");
    call.perform(call.action("send_keys", {"keys"}));
}

std::optional<Focus> find_focus(const std::shared_ptr<Tab>& tab, const Progress& progress) {
    std::optional<Focus> focus;
    for_each_document(tab, progress, [&](const World& world) {
        const Json facts = world.call("focusHere", {}, progress);
        if (facts.is_object()) focus = Focus{{world, integer_at(facts, "handle")}, facts};
        return focus.has_value();
    });
    return focus;
}

}  // namespace browser_agent::code_mode
