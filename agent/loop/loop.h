// The loop: observe, ask, parse, act, check the stop rules.
#pragma once

#include "agent/dispatch/run_scope.h"
#include "agent/loop/loop_detector.h"
#include "agent/loop/patience.h"
#include "agent/loop/system_prompt.h"
#include "agent/task/task.h"

namespace browser_agent {

enum class FirstLook : std::uint8_t { WithPicture, ToJudge };

// Is told what the model sees and does.
class LoopWatcher {
public:
    LoopWatcher() = default;
    LoopWatcher(const LoopWatcher&) = delete;
    LoopWatcher& operator=(const LoopWatcher&) = delete;
    virtual ~LoopWatcher() = default;

    virtual void observed(const Observation& observation) = 0;
    virtual void before_action(const Action& action, Size points) = 0;
    virtual void after_action(const Outcome& outcome) = 0;
};

class Loop {
public:
    Loop(const RunScope& run, const Task& task, Model& model, LoopWatcher* watcher = nullptr);

    // Throws what ends a run from outside: the deadline, a stop request, a budget, a lost browser or model.
    [[nodiscard]] Journal::Ending run(FirstLook first_look);

private:
    struct Answer {
        std::string goal;
        std::vector<Action> actions;  // None if the reply was unusable.
        Size points;
        std::size_t picture_hash = 0;
    };
    struct StepResult {
        void note(const Outcome& outcome);

        bool failed = false;
        bool found_nothing = false;  // That was all the failure.
        bool has_acted = false;      // Before it failed.
        bool has_written = false;    // A server took something from those actions.
        std::optional<Verdict> verdict;
    };

    void take_on(Duty duty);
    bool gives_way();
    const Observation& observe();
    void warn_if_repeating(const Observation& observation);
    [[nodiscard]] Answer ask(const Observation& observation);
    [[nodiscard]] Answer answer_in(const Completion& completion);
    [[nodiscard]] bool is_stuck(const Observation& observation, const Answer& answer);
    [[nodiscard]] StepResult act(const Observation& observation, const Answer& answer);
    void leave_out(std::size_t count, const std::string& reason);
    // Returns how many steps in a row have now failed.
    int count_failure(const StepResult& result, const Observation& before);
    [[nodiscard]] bool is_confirmed(const Observation& observation, const Answer& answer);
    Outcome perform(const Action& action, const Observation& observation, Size points);

    const Dispatcher& dispatcher_;
    const Task& task_;
    LoopWatcher* watcher_;
    const Resources& resources_;
    const Options& options_;
    Model& model_;
    Driver& driver_;
    Journal& journal_;
    Conversation& conversation_;
    const Progress& progress_;
    std::function<bool()> offer_takeover_;

    std::optional<Duty> duty_;
    std::string system_prompt_;
    Json reply_schema_;
    LoopDetector loops_;
    Patience patience_;
    int failures_ = 0;
    std::optional<std::size_t> repeated_picture_;  // Set after a step that came close to being a loop.
    Clock::time_point observed_at_;
    bool wants_picture_ = true;
    std::optional<Place> spot_to_magnify_;
    std::optional<Picture> handed_picture_;  // From an action, in place of the page's.
    bool sent_input_ = false;
};

}  // namespace browser_agent
