// From the actions as they happened to the steps of a flow, once the whole run is known.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agent/flow/flow.h"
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
    std::optional<PageState> after;   // Nothing if what the step expects still holds.
    bool retry_asked_before = false;  // Whether the page said "Try again".
    bool retry_asked_after = false;
};

// What a run was given, with secrets taken out.
struct RunInputs {
    Task task;              // Its start URL is the one that was opened.
    std::string start_url;  // The operator's, as a template.
    std::string instructions;
    bool has_own_start = false;  // The job came with its start URL.
};

// `earlier` is the flow that was replayed, if any: what is learnt from comparing the two goes into the new one.
[[nodiscard]] Flow build_flow(const std::vector<RecordedAction>& recording, const SeenText& seen,
                              const RunInputs& inputs, const Flow* earlier);

// A last step, from which only a model can go on.
[[nodiscard]] FlowStep hand_over(std::string_view why);
// The variables that the step enters or looks for.
[[nodiscard]] std::vector<std::string> variables_in(const FlowStep& step);

// Whether the values of a step's field are templates. Code and keys are not, as a value could break out of them.
[[nodiscard]] bool takes_variables(std::string_view field);

}  // namespace browser_agent
