// Watches the actions of a run, and makes a flow of those that worked.
#pragma once

#include <optional>
#include <vector>

#include "agent/flow/flow_builder.h"
#include "agent/loop/loop.h"

namespace browser_agent {

[[nodiscard]] PageState page_state_of(Driver& driver, const Progress& progress);

class FlowRecorder final : public LoopWatcher {
public:
    FlowRecorder(const RunScope& run, RunInputs inputs) : run_(run), inputs_(std::move(inputs)) {}

    void observed(const Observation& observation) override;
    // Elements are looked at before the action, since it may remove them.
    void before_action(const Action& action, Size points) override;
    void after_action(const Outcome& outcome) override;

    // For a step of the flow that is replayed. If what it expected did not follow, that is recorded anew.
    void keep(const FlowStep& step, const Outcome& outcome, const PageState& before, bool went_as_expected);

    [[nodiscard]] bool has_seen(std::string_view words) const { return seen_.has_words(words, recording_.size()); }

    // Nothing if there is no more to tell than `earlier` does, or if this run is no model for the next.
    [[nodiscard]] std::optional<Flow> finish(const Flow* earlier) const;

private:
    [[nodiscard]] RecordedAction prepare(const Action& action, Size points) const;
    void add(RecordedAction recorded, const Outcome& outcome);

    const RunScope& run_;
    RunInputs inputs_;
    SeenText seen_;
    std::vector<RecordedAction> recording_;
    std::optional<RecordedAction> begun_;
    bool is_last_action_open_ = false;  // What the next observation shows has come of it.
    bool is_retry_asked_ = false;       // By the newest observation.
};

}  // namespace browser_agent
