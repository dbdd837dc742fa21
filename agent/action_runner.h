// Does and reports the actions of one run, whoever chose them: the options, a flow or a model.
#pragma once

#include <string>
#include <vector>

#include "agent/driver.h"
#include "agent/history.h"
#include "agent/journal.h"
#include "agent/supervision.h"

namespace browser_agent {

struct ActionRunner {
    // As plain_words, and redacted.
    [[nodiscard]] std::string words_for(const Json& action, const Observation& observation) const;
    // Announces the action and does it. The outcome is redacted, and yet to be noted.
    [[nodiscard]] Outcome perform(const Json& action, const std::string& words, const Observation& observation,
                                  Size points) const;
    // Tells the journal. Throws what ends the run.
    void note(const std::string& words, const Outcome& outcome, Duration took) const;

    // Does the actions that come before any other. Returns whether all went well.
    bool open(const std::vector<Json>& actions) const;

    const Resources& resources;
    Driver& driver;
    Journal& journal;
    History& history;
    const Progress& progress;
    const Supervision& supervision;
};

}  // namespace browser_agent
