// Watches the actions of a run, and makes a flow of those that worked.
#pragma once

#include <optional>
#include <vector>

#include "agent/flow/deed.h"
#include "agent/stage.h"

namespace browser_agent {

[[nodiscard]] Situation situation_of(Driver& driver, const Progress& progress);

class FlowRecorder {
public:
    FlowRecorder(const Stage& stage, Premises premises) : stage_(stage), premises_(std::move(premises)) {}

    void observed(const Observation& observation);

    // Around each action of a model's. Elements are looked at before it, since it may remove them.
    void begin(const Json& action, Size points);
    void end(const Outcome& outcome);

    // For a step of the flow that is replayed. If what it expected did not follow, that is recorded anew.
    void keep(const FlowStep& step, const Outcome& outcome, const Situation& before, bool went_as_expected);

    [[nodiscard]] bool has_read(std::string_view words) const { return read_.has_words(words, deeds_.size()); }

    // Nothing if there is no more to tell than `earlier` does, or if this run is no model for the next.
    [[nodiscard]] std::optional<Flow> finish(const Flow* earlier) const;

private:
    [[nodiscard]] Deed prepare(const Json& action, Size points) const;
    void add(Deed deed, const Outcome& outcome);

    const Stage& stage_;
    Premises premises_;
    ThingsRead read_;
    std::vector<Deed> deeds_;
    std::optional<Deed> begun_;
    bool is_last_deed_open_ = false;  // What the next observation shows has come of it.
    bool is_retry_asked_ = false;     // By the newest observation.
};

}  // namespace browser_agent
