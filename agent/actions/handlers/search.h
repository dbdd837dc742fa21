// The actions that look for text.
#pragma once

#include <optional>
#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

struct WaitAction {
    static constexpr std::string_view name = "wait";
    std::optional<int> ms;
    std::optional<std::string> text;

    BoundFields fields() { return {{"ms", &ms}, {"text", &text}}; }
    Duration run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(Duration longest) const;
};

}  // namespace browser_agent
