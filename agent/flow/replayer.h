// Plays a flow for as long as the page fits it.
#pragma once

#include <optional>
#include <string>

#include "agent/flow/recorder.h"

namespace browser_agent {

class Replayer {
public:
    // `task.start_url` is the one that was opened.
    Replayer(const RunScope& run, FlowRecorder& recorder, const Task& task, Duration timeout);

    // Returns why it stopped short, if it did. The history is told what was done, for a model to go on from.
    [[nodiscard]] std::optional<std::string> play(const Flow& flow);

private:
    [[nodiscard]] std::optional<std::string> objection_to(const Flow& flow) const;
    [[nodiscard]] std::optional<std::string> play(const FlowStep& step, bool is_last);
    // Completes the request for the page as it is now, or throws why the page does not fit.
    void prepare(const FlowStep& step, ActionRequest& request);
    [[nodiscard]] std::optional<std::string> await_expected(const FlowStep& step, const PageState& before);
    // What is amiss right now.
    [[nodiscard]] std::optional<std::string> unmet(const FlowStep& step, const PageState& before);

    const RunScope& run_;
    FlowRecorder& recorder_;
    const Variables& variables_;
    std::string start_url_;
    std::string home_;
    Duration timeout_;
    // Of the step that is being played.
    Observation seen_;
    std::optional<Element> target_;
};

}  // namespace browser_agent
