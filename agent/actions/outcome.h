// What came of one action.
#pragma once

#include <optional>
#include <string>

#include "base/error.h"
#include "base/json.h"
#include "credentials/redactor.h"

namespace browser_agent {

// The model's last word on the task.
struct Verdict {
    bool success = false;
    Json result;
};

struct Outcome {
    Json action;         // As it was asked for.
    std::string output;  // What happened, and what followed. May hold the page's words.
    std::optional<Error> error;

    bool moved_on = false;  // To another page, tab or dialog, for which later actions were not written.
    bool sent_input = false;
    bool wants_picture = false;
    bool is_extraction = false;
    std::string own_output;  // The start of `output`, without what followed.
    std::string from_user;   // Their answer, which unlike `output` may be trusted.
    std::optional<Verdict> verdict;
};

// A model can piece a secret together from what a page shows, and an outcome repeats the model's words.
[[nodiscard]] Json redacted_action(Json action, const Redactor& redactor);
[[nodiscard]] Outcome redacted(Outcome outcome, const Redactor& redactor);

// The action's fields, then "ok", "output" and "error".
void to_json(Json& json, const Outcome& outcome);

// The error, if any, and the output, as the model and the terminal are told.
[[nodiscard]] std::string outcome_text(const Outcome& outcome);

}  // namespace browser_agent
