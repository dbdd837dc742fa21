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
    // At most.
    [[nodiscard]] Duration length() const;
    Duration run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(Duration longest) const;
};

struct Outcome;

// Whether a search or a wait failed only in that its text was not there, which is an answer and no mishap.
[[nodiscard]] bool found_nothing(const Outcome& outcome);

}  // namespace browser_agent
