// The course of a run that replays or records: a flow as far as it fits, and then the model.
#pragma once

#include <optional>
#include <string>

#include "agent/flow/recorder.h"

namespace browser_agent {

class FlowRunner {
public:
    // `start_url` is the one that the opening actions open.
    FlowRunner(const RunScope& run, Task task, const FlowUse& use, const std::string& start_url);

    // `is_open` tells whether the opening actions went well. Without a model, the result is the last page's text.
    // Throws as Loop::run does.
    [[nodiscard]] Journal::Ending run(bool is_open, Model* model);

    // After a success. Nothing if none was asked for, or the flow is for another task.
    [[nodiscard]] std::optional<Lesson> lesson();

private:
    // Returns why the flow was not played to its end, if it was not.
    [[nodiscard]] std::optional<std::string> replay(bool is_open);
    [[nodiscard]] std::string page_text() const;

    const RunScope& run_;
    Task task_;
    FlowUse use_;
    std::optional<FlowRecorder> recorder_;
    const Branch* branch_ = nullptr;  // The one that was begun.
    bool is_mend_ = false;
};

}  // namespace browser_agent
