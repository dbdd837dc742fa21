#include "agent/approval.h"

#include "agent/action_words.h"
#include "agent/actions/table.h"
#include "base/text.h"

namespace browser_agent {
namespace {

bool changes_something(const Json& action) {
    const ActionSpec* spec = find_action(text_at(action, "action"));
    return spec != nullptr && (spec->effect == Effect::Changes || spec->effect == Effect::ChangesBrowser);
}

}  // namespace

std::optional<Outcome> ask_approval(std::span<const Json> actions, const std::string& goal,
                                    const Observation& observation, const Resources& resources,
                                    const Progress& progress) {
    const auto first_change = std::ranges::find_if(actions, changes_something);
    if (first_change == actions.end()) return std::nullopt;

    // The goal is the model's claim, and stays in quotes so that it cannot pass for the list.
    std::string question = fmt::format("On {}{}:\n", shorten(observation.url, 100),
                                       goal.empty() ? "" : ", to " + in_quotes(shorten(goal, 200)));
    for (const Json& action : actions) question += fmt::format("  {}\n", plain_words(action, observation));
    question += "Go ahead? (yes, no, or what to do instead)";

    std::string answer;
    while (answer.empty()) {
        const auto line = resources.ask_person(question, progress);
        if (!line) throw Error(Code::Interrupted, "Nobody is left to confirm the step.");
        answer = trim(*line);
    }
    const std::string word = ascii_lower(answer);
    if (word == "y" || word == "yes") return std::nullopt;
    return Outcome{.action = *first_change,
                   .error = Error(Code::ApprovalDenied, "The user refused this step, so none of it ran."),
                   .from_user = word == "n" || word == "no" ? "" : resources.secrets.redactor().redact(answer)};
}

}  // namespace browser_agent
