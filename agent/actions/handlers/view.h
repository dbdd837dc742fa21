// The actions that change what is in view.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

struct ScrollAction {
    static constexpr std::string_view name = "scroll";
    Place target;
    std::optional<std::string> direction;
    std::optional<int> amount;

    struct Result {
        enum class Moved : std::uint8_t { Element, Page, Pane, Wheel };

        Moved what = Moved::Page;
        std::string element;
        int distance = 0;
        bool is_at_end = false;
    };
    BoundFields fields();
    Result run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(const Result& result) const;
};

struct ResizeAction {
    static constexpr std::string_view name = "resize";
    int width = 0;
    int height = 0;

    BoundFields fields() { return {{"width", &width}, {"height", &height}}; }
    void run(ActionScope& scope) const;
};

}  // namespace browser_agent
