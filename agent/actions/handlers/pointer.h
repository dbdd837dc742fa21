// The actions of the mouse.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/actions/action.h"
#include "agent/actions/input/dropdown.h"

namespace browser_agent {

struct ClickAction {
    static constexpr std::string_view name = "click";
    Place target;
    std::optional<std::string> button;
    std::optional<int> count;
    std::vector<std::string> modifiers;
    std::optional<int> times;

    struct Result {
        std::string target;
        int clicks = 0;
        std::optional<bool> checked;  // Nothing if it is no toggle, or is gone.
        bool is_stuck = false;        // A toggle that did not change.
        bool was_only_pressed = false;
        std::optional<int> opened_select;  // Its index.
        std::vector<ListOption> options;   // Of that select.
        bool was_repeated = false;         // For a file picker.
        bool asks_for_file = false;
    };
    BoundFields fields();
    Result run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(const Result& result) const;
};

struct HoverAction {
    static constexpr std::string_view name = "hover";
    Place target;
    std::vector<Place> path;  // Comes before the target.
    std::optional<int> hold_ms;

    struct Result {
        std::string target;  // Empty for a path.
        bool lost_target = false;
    };
    BoundFields fields();
    [[nodiscard]] std::vector<Place> places() const { return path.empty() ? std::vector{target} : path; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(const Result& result) const;
};

struct DragAction {
    static constexpr std::string_view name = "drag";
    std::optional<Place> from;
    std::optional<Place> to;
    std::vector<Place> path;  // Comes before the other two.
    std::vector<std::string> modifiers;
    std::optional<int> hold_ms;

    // Both are empty for a path.
    struct Result {
        std::string from;
        std::string to;
    };
    BoundFields fields();
    [[nodiscard]] std::vector<Place> places() const;
    Result run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(const Result& result) const;
};

}  // namespace browser_agent
