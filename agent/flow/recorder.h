// Watches the actions of a run, and makes a flow of those that worked.
#pragma once

#include <map>
#include <optional>
#include <set>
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

    // For a step of the flow that is replayed, before and after its action.
    void before_step();
    void after_step(const FlowStep& step, const Outcome& outcome, const PageState& before);
    // What the step expected did not follow, so that is recorded anew.
    void step_mismatched();

    // Of the last step that acted.
    [[nodiscard]] const Evidence& evidence() const { return recording_.actions.at(acting_.value()).evidence; }
    [[nodiscard]] bool has_seen(std::string_view words) const {
        return recording_.seen.has_words(words, recording_.actions.size());
    }
    [[nodiscard]] bool has_models_steps() const;
    // Whether the run's last write, or the one that `replayed` ends with, failed or has had no answer.
    [[nodiscard]] bool has_lost_write(const Branch* replayed);
    [[nodiscard]] const FormWatch& form() const { return form_; }
    [[nodiscard]] const RunInputs& inputs() const { return inputs_; }

    [[nodiscard]] Lesson finish(const Branch* replayed);

private:
    [[nodiscard]] RecordedAction prepare(const Action& action, Size points) const;
    void add(RecordedAction recorded, const Outcome& outcome);
    // Brings the evidence up to date without a look at the page.
    void gather();
    [[nodiscard]] std::vector<Trouble> troubles_in(const Observation& observation) const;

    const RunScope& run_;
    RunInputs inputs_;
    Recording recording_;
    FormWatch form_;
    std::optional<RecordedAction> begun_;
    std::optional<std::size_t> acting_;              // The action whose evidence is being gathered.
    bool is_last_action_open_ = false;               // What the next observation shows has come of it.
    bool has_looked_ = true;                         // Since the last action.
    std::set<std::string> standing_alerts_;          // Those of the start page.
    std::map<std::string, std::size_t> entered_at_;  // By variable.
};

}  // namespace browser_agent
