// The actions that reach outside the browser.
#pragma once

#include <optional>
#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

struct ToolAction {
    static constexpr std::string_view name = "tool";
    std::string tool;
    std::optional<Json> args;

    BoundFields fields() { return {{"name", &tool}, {"args", &args}}; }
    std::string run(ActionScope& scope) const;
};

}  // namespace browser_agent
