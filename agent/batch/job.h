// One task of a batch, and what came of it.
#pragma once

#include <optional>
#include <string>

#include "agent/task/task.h"
#include "base/error.h"
#include "base/json.h"
#include "vision/models/usage.h"

namespace browser_agent {

struct Job {
    std::string id;
    Task task;
    std::string fingerprint;      // Of what its row says, to know it again in a file that was edited.
    bool may_have_acted = false;  // In an earlier try, whose outcome is unknown.
    bool at_most_once = true;     // It is then held back.
};

struct JobReport {
    Json result;                  // As result.json has it. Null if the job is left for another time.
    bool may_have_acted = false;  // A try that did not succeed may have changed something on the site.
    Usage usage;
    std::optional<Error> obstacle;  // Why further jobs would fare no better.
};

}  // namespace browser_agent
