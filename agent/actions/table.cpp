#include "agent/actions/table.h"

#include <algorithm>

#include "agent/actions/handlers/rows.h"

namespace browser_agent {
namespace {

const std::vector<ActionSpec>& action_table() {
    static const auto table = [] {
        std::vector<ActionSpec> all;
        for (const auto part : {pointer_actions, keyboard_actions, dropdown_actions, file_actions, view_actions,
                                search_actions, navigation_actions, reading_actions, document_actions, program_actions,
                                outside_actions, ending_actions}) {
            std::ranges::move(part(), std::back_inserter(all));
        }
        return all;
    }();
    return table;
}

}  // namespace

const ActionSpec& spec_named(std::string_view name) {
    static const ActionSpec blank;
    const auto found = std::ranges::find(action_table(), name, &ActionSpec::name);
    return found == action_table().end() ? blank : *found;
}

std::vector<const ActionSpec*> listed_actions() {
    std::vector<const ActionSpec*> listed;
    for (const ActionSpec& spec : action_table()) {
        if (spec.is_listed()) listed.push_back(&spec);
    }
    return listed;
}

std::vector<const ActionSpec*> offered_actions(const Resources& resources) {
    auto offered = listed_actions();
    std::erase_if(offered, [&](const ActionSpec* spec) { return !spec->is_available(resources); });
    return offered;
}

}  // namespace browser_agent
