// The loop: observe, ask, parse, act, check the stop rules.
#pragma once

#include "agent/action_runner.h"
#include "agent/flow/recorder.h"
#include "agent/loop_detector.h"
#include "agent/task.h"

namespace browser_agent {

enum class FirstLook : std::uint8_t { WithPicture, TextAlone };

class Loop {
public:
    // `recorder` may be null.
    Loop(const ActionRunner& runner, const Task& task, Model& model, FlowRecorder* recorder);

    // Throws what ends a run from outside: the deadline, a stop request, a budget, a lost browser or model.
    [[nodiscard]] Journal::Ending run(FirstLook first_look);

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

    const ActionRunner& runner_;
    const Task& task_;
    FlowRecorder* recorder_;
    const Resources& resources_;
    const Options& options_;
    Model& model_;
    Driver& driver_;
    Journal& journal_;
    History& history_;
    const Progress& progress_;

    std::string system_prompt_;
    Json reply_schema_;
    LoopDetector loops_;
    Clock::time_point observed_at_;
    bool wants_picture_ = true;
    Json spot_to_magnify_;  // With x and y, or null.
    bool sent_input_ = false;
};

}  // namespace browser_agent
