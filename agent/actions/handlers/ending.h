// The actions that give the model's verdict on the task.
#pragma once

#include "agent/actions/action.h"

namespace browser_agent {

struct DoneAction {
    static constexpr std::string_view name = "done";
    Json result;

    BoundFields fields() { return {{"result", &result}}; }
    void run(ActionScope& scope) const;
};

}  // namespace browser_agent
