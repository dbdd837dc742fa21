#include "agent/action_words.h"

#include "agent/actions/table.h"
#include "agent/actions/target.h"
#include "base/case_folding.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// Tells it from the others of its name by its place among them.
std::string control_words(const Json& index, const Observation& observation) {
    const Line* control = index.is_number_integer() ? observation.control(index.get<int>()) : nullptr;
    if (control == nullptr) return "index=" + to_text(index);
    auto alike = observation.controls();
    std::erase_if(alike, [&](const Line* other) {
        return other->role != control->role || other->text != control->text ||
               text_at(other->states, "hint") != text_at(control->states, "hint");
    });
    const auto place = std::ranges::find(alike, control) - alike.begin() + 1;
    const std::string name = control->text.empty() ? text_at(control->states, "hint") : control->text;
    return fmt::format("{} {}{}", control->role, in_quotes(shorten(name, 60)),
                       alike.size() > 1 ? fmt::format(" ({} of {})", place, alike.size()) : "");
}

}  // namespace

std::string plain_words(const Json& action, const Observation& observation) {
    std::vector<std::string> words{text_at(action, "action")};
    if (find_action(words[0]) == nullptr) return in_quotes(shorten(words[0], 60));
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

std::string essence_of(const Json& action, const Observation& observation) {
    Json bare = action;
    const std::string phrase = quoted_phrase(text_at(action, "description"));
    if (!phrase.empty()) bare["description"] = fold_case(phrase);
    if (phrase.empty() && names_target(action)) bare.erase("description");
    return plain_words(bare, observation);
}

}  // namespace browser_agent
