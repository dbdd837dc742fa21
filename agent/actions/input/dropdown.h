// A native select, or a list that a page draws itself, as the page script tells it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agent/actions/action_scope.h"

namespace browser_agent {

struct ListOption {
    int handle = 0;
    std::string label;
    std::string value;
    std::string group;
    std::optional<double> offset;  // In a sparse list, where the handle holds only while the option is in view.
    bool is_selected = false;
    bool looks_selected = false;  // By its style, which may mean no more than that the keys are on it.
    bool is_disabled = false;
    bool is_command = false;
    bool toggles = false;
};

struct OptionList {
    enum class Kind : std::uint8_t { Select, Suggestions, Drawn };

    Kind kind = Kind::Drawn;
    std::vector<ListOption> options;
    std::string shown;
    std::optional<int> filter;  // The handle of the field whose text narrows the list.
    std::optional<int> pane;    // That of what scrolls a sparse list: one that holds only the options near its view.
    bool shows_typed_text = false;
    bool is_complete = true;
    bool is_always_open = false;
    bool may_open = false;
    bool has_only_closed = false;  // The click closed a list and opened none.
};

struct NativeSelect {
    std::vector<ListOption> options;  // The hidden ones too.
    bool is_multiple = false;
};

// What has been done to the dropdown in this action.
enum class Stage : std::uint8_t { Untried, Clicked, ChosenFrom };

void from_json(const Json& json, ListOption& option);
void from_json(const Json& json, OptionList& list);

// An option stands for its list, and a label for its control.
[[nodiscard]] Target dropdown_of(const Element& element, const Progress& progress);
// Nothing if it is anything else, or is gone.
[[nodiscard]] std::optional<NativeSelect> native_select(const Element& element, const Progress& progress);
[[nodiscard]] OptionList list_options(const Target& dropdown, Stage stage, const Progress& progress);
// Opens it first if its options are not in the page until then.
[[nodiscard]] OptionList open_list(ActionScope& scope, const Target& dropdown);
// Scrolls through a sparse list for the rest of its options. Stops soon after one that has the wanted label, if any.
void complete_list(ActionScope& scope, const Target& dropdown, OptionList& list, const std::string& wanted);
// Scrolls a sparse list to it.
[[nodiscard]] Element element_of(ActionScope& scope, const Target& dropdown, const OptionList& list,
                                 const ListOption& option);

}  // namespace browser_agent
