#include "agent/script/input.h"

#include <algorithm>
#include <string>

#include "base/text.h"
#include "cdp/keys.h"

namespace browser_agent::code_mode {
namespace {

bool is_only_secrets(const std::string& text, const Secrets& secrets) {
    std::size_t covered = 0;
    for (const Placeholder& placeholder : find_placeholders(text))
        covered += placeholder.range.end - placeholder.range.begin;
    return text.empty() || (secrets.has_placeholder(text) && covered == text.size());
}

bool is_protected(Call& call, const Json& index) {
    if (index.is_null()) {
        const auto focus = find_focus(call.tab(), call.progress);
        return focus && flag_at(focus->facts, "private");
    }
    const Element field = call.place.driver.observer().element(index.get<int>());
    return flag_at(field.call("inspectField", {}, call.progress), "private");
}

Error not_a_secret() {
    return {Code::ProtectedControl,
            "In the person's browser, a password, code or card field takes only a secret, written as {{{{name}}}}. "
            "Otherwise call markHandoff, and let them fill it in."};
}

}  // namespace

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
    if (call.place.ownership.belongs_to_person() && !is_only_secrets(text, secrets) && is_protected(call, index))
        throw not_a_secret();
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
    const bool is_harmless = std::ranges::all_of(chords.front(), [](const Key& key) {
        return key.name == "Enter" || (key.text.empty() && key.name != "Insert");
    });
    if (call.place.ownership.belongs_to_person() && !is_harmless && is_protected(call, nullptr)) throw not_a_secret();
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
