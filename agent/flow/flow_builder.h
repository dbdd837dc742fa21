// From the actions as they happened to the steps of a flow, once the whole run is known.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agent/flow/defaults.h"
#include "agent/flow/evidence.h"
#include "agent/flow/lesson.h"
#include "agent/flow/locator.h"
#include "agent/flow/seen_text.h"
#include "agent/task/task.h"

namespace browser_agent {

// Where the browser is, between actions.
struct PageState {
    std::string url;
    int http_error = 0;  // The page's status, if that is one.
    std::size_t downloads = 0;
};

struct RecordedAction {
    // Its texts are still as they were written, unless it was replayed.
    FlowStep step;
    bool was_replayed = false;
    std::map<std::string, std::optional<ElementSnapshot>> snapshots;  // By the keys of FlowStep::places.
    PageState before;
    std::optional<PageState> after;  // Nothing if what the step expects still holds.
    ControlStates untouched;         // Before it.
    Evidence evidence;
    std::size_t position = 0;          // Among the actions.
    std::vector<std::string> entered;  // By a program.
};

struct Recording {
    std::vector<RecordedAction> actions;
    SeenText seen;
};

// What a run was given, with secrets taken out.
struct RunInputs {
    Task task;              // Its start URL is the one that was opened.
    std::string start_url;  // The operator's, as a template.
    std::string instructions;
    bool has_own_start = false;  // The job came with its start URL.
    bool has_login = false;      // Later runs are meant to begin signed in.
};

// `replayed` is the branch that the run began with, if any.
[[nodiscard]] Lesson lesson_of(const Recording& recording, const RunInputs& inputs, const Branch* replayed);

}  // namespace browser_agent
