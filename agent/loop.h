// The loop: observe, ask, parse, act, check the stop rules.
#pragma once

#include "agent/driver.h"
#include "agent/history.h"
#include "agent/journal.h"
#include "agent/loop_detector.h"

namespace browser_agent {

class Loop {
public:
    Loop(const std::string& task, const Resources& resources, Model& model, Driver& driver, Journal& journal,
         const Progress& progress);

    // Throws what ends a run from outside: the deadline, a stop request, a budget, a lost browser or model.
    [[nodiscard]] Journal::Ending run(const std::vector<Json>& initial_actions);

private:
    struct Answer {
        Decision decision;
        Size points;
        std::size_t picture_hash = 0;
    };
    struct StepResult {
        bool failed = false;
        std::optional<Verdict> verdict;
    };

    const Observation& observe();
    // The decision has no actions if the reply was unusable.
    [[nodiscard]] Answer ask(const Observation& observation);
    [[nodiscard]] Decision decision_in(const Completion& completion);
    [[nodiscard]] bool is_stuck(const Observation& observation, const Answer& answer);
    [[nodiscard]] StepResult act(const Observation& observation, const Answer& answer);
    [[nodiscard]] bool is_approved(const Observation& observation, const Decision& decision);
    Outcome perform(const Json& action, const Observation& observation, Size points);
    void note(const std::string& words, const Outcome& outcome, Duration took);

    const Resources& resources_;
    const Options& options_;
    Model& model_;
    Driver& driver_;
    Journal& journal_;
    const Progress& progress_;

    std::string system_prompt_;
    Json reply_schema_;
    History history_;
    LoopDetector loops_;
    Clock::time_point observed_at_;
    bool wants_picture_ = true;
    bool sent_input_ = false;
};

}  // namespace browser_agent
