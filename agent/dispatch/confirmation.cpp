#include "agent/dispatch/confirmation.h"

#include <algorithm>

#include "agent/locate/target.h"
#include "agent/record/action_words.h"
#include "base/text.h"

namespace browser_agent {

std::optional<Outcome> ask_to_confirm(std::span<const Action> actions, const std::string& goal, const Observation& seen,
                                      const Resources& resources, const Progress& progress) {
    const auto first_change =
        std::ranges::find_if(actions, [](const Action& action) { return action.spec().changes_by_itself(); });
    if (first_change == actions.end()) return std::nullopt;
    if (!resources.ask_person) {
        throw Error(
            Code::ApprovalDenied,
            "The confirm option is on, and nobody can be asked: use a terminal or an MCP client with elicitation.");
    }

    // The goal is the model's claim, and stays in quotes so that it cannot pass for the list.
    const Redactor& redactor = resources.secrets.redactor();
    std::string question = fmt::format("On {}{}:\n", shorten(seen.url, 100),
                                       goal.empty() ? "" : ", to " + in_quotes(shorten(redactor.redact(goal), 200)));
    for (const Action& action : actions)
        question += fmt::format("  {}\n", plain_words(action.redacted(redactor).json(), seen));
    question += "Go ahead? (yes, no, or what to do instead)";

    std::string answer;
    while (answer.empty()) {
        const auto line = resources.ask_person(question, progress);
        if (!line) throw Error(Code::Interrupted, "Nobody is left to confirm the step.");
        answer = trim(*line);
    }
    const std::string word = ascii_lower(answer);
    if (word == "y" || word == "yes") return std::nullopt;
    return Outcome{.action = first_change->redacted(redactor),
                   .error = Error(Code::ApprovalDenied, "The user refused this step, so none of it ran."),
                   .user_answer = word == "n" || word == "no" ? "" : redactor.redact(answer)};
}

Observation controls_named_in(const Action& action, Driver& driver, const Progress& progress) {
    const std::vector<Place> places = action.places();
    if (std::ranges::none_of(places, [](const Place& place) { return place.index.has_value(); }))
        return {.url = driver.url()};
    Observation now = driver.look(progress);
    if (!now.dialog) add_controls_named_in(action, driver, now, progress);
    return now;
}

void add_controls_named_in(const Action& action, Driver& driver, Observation& observation, const Progress& progress) {
    for (const Place& place : action.places()) {
        if (!place.index || observation.control(*place.index) != nullptr) continue;
        const ElementState state = target_of(driver.observer().element(*place.index), progress).state;
        observation.offscreen.push_back(
            {.kind = Line::Kind::Control, .text = state.name, .index = *place.index, .role = state.role});
    }
}

}  // namespace browser_agent
