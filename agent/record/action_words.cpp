#include "agent/record/action_words.h"

#include "agent/actions/handlers/keyboard.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

// Tells it from the others of its name by whose it is, or else by its place among them.
std::string control_words(const Json& index, const Observation& observation) {
    const Line* control = index.is_number_integer() ? observation.control(index.get<int>()) : nullptr;
    if (control == nullptr) return "index=" + to_text(index);
    auto alike = observation.controls();
    std::erase_if(alike, [&](const Line* other) {
        return other->role != control->role || other->text != control->text || other->owner != control->owner ||
               text_at(other->states, "hint") != text_at(control->states, "hint");
    });
    const auto place = std::ranges::find(alike, control) - alike.begin() + 1;
    const std::string name = control->text.empty() ? text_at(control->states, "hint") : control->text;
    return fmt::format("{} {}{}{}", control->role, in_quotes(shorten(name, 60)),
                       control->owner.empty() ? "" : " of " + in_quotes(shorten(control->owner, 40)),
                       alike.size() > 1 ? fmt::format(" ({} of {})", place, alike.size()) : "");
}

}  // namespace

std::string plain_words(const Json& action, const Observation& observation) {
    std::vector<std::string> words{text_at(action, "action")};
    if (spec_named(words[0]).name.empty()) return in_quotes(shorten(words[0], 60));
    for (const auto& [name, value] : action.items()) {
        if (name == "action" || (name == "description" && action.contains("index"))) continue;
        if (name == "index") {
            words.push_back(control_words(value, observation));
        } else if ((name == "from" || name == "to") && value.contains("index")) {
            words.push_back(fmt::format("{} {}", name, control_words(value["index"], observation)));
        } else {
            words.push_back(fmt::format("{}={}", name, to_text(value)));
        }
    }
    return join(words, " ");
}

std::string words_without_typed_text(Json action, const Observation& observation) {
    if (text_at(action, "action") == TypeAction::name) {
        for (const char* field : {"text", "clear", "submit"}) action.erase(field);
    }
    if (spec_named(text_at(action, "action")).has_parts) return text_at(action, "action");
    return plain_words(action, observation);
}

std::string brief_outcome_text(Outcome outcome) {
    if (std::ranges::any_of(outcome.action.places(), [](const Place& place) { return place.index.has_value(); }))
        outcome.summary.echo.clear();
    return outcome_text(outcome);
}

std::string essence_of(const Action& action, const Observation& observation) {
    Json bare = action.json();
    for (const Place& place : action.places()) {
        if (place.description) bare["description"] = fold_case(place.phrase());
    }
    if (member(bare, "description") == "") bare.erase("description");
    return plain_words(bare, observation);
}

}  // namespace browser_agent
