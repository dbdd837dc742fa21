#include "agent/action_runner.h"

#include <algorithm>

#include "agent/action_words.h"
#include "agent/actions/fields.h"
#include "agent/target_marks.h"
#include "credentials/literal.h"

namespace browser_agent {

std::string ActionRunner::words_for(const Json& action, const Observation& observation) const {
    return plain_words(redacted_action(action, resources.secrets.redactor()), observation);
}

Outcome ActionRunner::perform(const Json& action, const std::string& words, const Observation& observation,
                              Size points) const {
    journal.acting(words, marks_of(action, observation, points));
    Outcome outcome{.action = action};
    try {
        require_listed(action, resources);
        supervision.admit_action(action, progress);
        outcome = driver.perform(action, points, progress);
    } catch (const Error& error) {
        outcome.error = error;
    }
    if (member(outcome.action, "text").is_string())
        outcome.action["text"] = without_literal_marks(text_at(outcome.action, "text"));
    return redacted(std::move(outcome), resources.secrets.redactor());
}

void ActionRunner::note(const std::string& words, const Outcome& outcome, Duration took) const {
    journal.acted(words, outcome, took);
    if (outcome.error && outcome.error->ends_run()) throw Error(*outcome.error);
    progress.check();
}

bool ActionRunner::open(const std::vector<Json>& actions) const {
    return std::ranges::all_of(actions, [&](const Json& action) {
        const auto start = Clock::now();
        const std::string words = words_for(action, Observation());
        const Outcome outcome = perform(action, words, Observation(), resources.options.viewport);
        note(words, outcome, elapsed_since(start));
        history.add_outcome(words, outcome);
        return !outcome.error;
    });
}

}  // namespace browser_agent
