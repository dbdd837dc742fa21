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
    [[nodiscard]] std::optional<std::string> play(const Branch& branch);

private:
    // What is amiss after a step, in words that go on from "It was done, but".
    struct Mismatch {
        enum class Patience : std::uint8_t { None, Usual, ForRequest };

        std::string clause;
        Patience patience = Patience::Usual;
    };

    [[nodiscard]] std::optional<std::string> play(const Branch& branch, std::size_t at);
    // Completes the request for the page as it is now, or throws why the page does not fit.
    void prepare(const FlowStep& step, ActionRequest& request);
    void observe();
    [[nodiscard]] std::optional<Mismatch> await_agreement(const Branch& branch, std::size_t at,
                                                          const PageState& before);
    // These three tell how it is right now.
    [[nodiscard]] std::optional<Mismatch> trouble_after(const Branch& branch, std::size_t at) const;
    [[nodiscard]] std::optional<Mismatch> missing_evidence(const Expectation& expect) const;
    [[nodiscard]] std::optional<Mismatch> unmet(const Expectation& expect, const PageState& before);

    const RunScope& run_;
    FlowRecorder& recorder_;
    const Variables& variables_;
    std::string home_;
    Duration timeout_;
    bool has_observed_ = false;  // Since anything was done or tried.
    // Of the step that is being played.
    Observation seen_;
    std::optional<Element> target_;
    bool was_skipped_ = false;
};

}  // namespace browser_agent
