// A native select or an ARIA list, as the page script tells it.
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
    bool is_selected = false;
    bool is_disabled = false;
    bool is_command = false;
    bool toggles = false;
};

struct OptionList {
    enum class Kind : std::uint8_t { Select, Suggestions, Aria };

    Kind kind = Kind::Aria;
    std::vector<ListOption> options;
    std::string shown;
    bool may_open = false;
    bool takes_text = false;
    int lists_showing = 0;
};

struct NativeSelect {
    std::vector<ListOption> options;  // The hidden ones too.
    bool is_multiple = false;
};

void from_json(const Json& json, ListOption& option);
void from_json(const Json& json, OptionList& list);

// An option stands for its list, and a label for its control.
[[nodiscard]] Target dropdown_of(const Element& element, const Progress& progress);
// Nothing if it is anything else, or is gone.
[[nodiscard]] std::optional<NativeSelect> native_select(const Element& element, const Progress& progress);
// `was_opened` tells whether it has been clicked since it was last listed.
[[nodiscard]] OptionList list_options(const Target& dropdown, bool was_opened, const Progress& progress);
// Opens it first if its options are not in the page until then.
[[nodiscard]] OptionList open_list(ActionScope& scope, const Target& dropdown);

}  // namespace browser_agent
