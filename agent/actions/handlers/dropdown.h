// The actions on native selects, and on the lists that pages draw themselves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/actions/action.h"
#include "agent/actions/input/dropdown.h"

namespace browser_agent {

struct DropdownOptionsAction {
    static constexpr std::string_view name = "dropdown_options";
    Place target;

    struct Result {
        std::string dropdown;
        std::vector<ListOption> options;
        bool is_complete = true;
    };
    BoundFields fields() { return {BoundField("index", &target.index).as_required()}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] static Summary describe(const Result& result);
};

struct SelectDropdownAction {
    static constexpr std::string_view name = "select_dropdown";
    Place target;
    std::string text;
    // A program may give the very options of a native select, and then no other stays chosen.
    std::optional<std::vector<int>> positions;

    struct Result {
        std::string dropdown;
        std::string label;
        std::string shown;  // By the dropdown, afterwards.
        bool was_chosen_already = false;
        bool is_still_open = false;
    };
    BoundFields fields() { return {BoundField("index", &target.index).as_required(), {"text", &text}}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] static Summary describe(const Result& result);
};

}  // namespace browser_agent
