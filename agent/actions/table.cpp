#include "agent/actions/table.h"

#include <algorithm>

namespace browser_agent {

const std::vector<ActionSpec>& action_table() {
    static const auto table = [] {
        std::vector<ActionSpec> all;
        for (const auto part : {pointer_actions, keyboard_actions, dropdown_actions, upload_actions, scroll_actions,
                                search_actions, navigation_actions, reading_actions, outside_actions, ending_actions}) {
            std::ranges::move(part(), std::back_inserter(all));
        }
        return all;
    }();
    return table;
}

const ActionSpec* find_action(std::string_view name) {
    static const auto unlisted = script_actions();
    for (const auto* actions : {&action_table(), &unlisted}) {
        const auto found = std::ranges::find(*actions, name, &ActionSpec::name);
        if (found != actions->end()) return &*found;
    }
    return nullptr;
}

std::vector<const ActionSpec*> offered_actions(const Resources& resources) {
    std::vector<const ActionSpec*> offered;
    for (const ActionSpec& spec : action_table()) {
        if (spec.objection == nullptr || spec.objection(resources).empty()) offered.push_back(&spec);
    }
    return offered;
}

}  // namespace browser_agent
