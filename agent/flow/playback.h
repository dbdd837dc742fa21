// The course of one run: its opening actions, then a flow as far as it fits, then the model.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/flow/recorder.h"
#include "base/log.h"

namespace browser_agent {

class Playback {
public:
    // `start_url` is the one that the opening actions open.
    Playback(const ActionRunner& runner, Task task, const FlowUse& use, const std::string& start_url, Log log);

    // Without a model, the result is the last page's text. Throws as Loop::run does.
    [[nodiscard]] Journal::Ending run(const std::vector<Json>& opening_actions, Model* model);

    // What was recorded, unless that was not asked for or the replayed flow says the same.
    [[nodiscard]] std::optional<Flow> flow() const;

private:
    // Returns why the flow was not played to its end, if it was not.
    [[nodiscard]] std::optional<std::string> replay(bool is_open);
    [[nodiscard]] std::string page_text() const;

    const ActionRunner& runner_;
    Task task_;
    FlowUse use_;
    Log log_;
    std::optional<FlowRecorder> recorder_;
};

}  // namespace browser_agent
