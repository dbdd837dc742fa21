#include <map>
#include <set>

#include "agent/actions/table.h"
#include "agent/tools/tool_call.h"
#include "agent/tools/tools.h"

namespace browser_agent {
namespace {

ToolAnswer perform(ToolCall& call) {
    return answer_with_page(call, call.browser().perform(call.fields, call.progress));
}

ToolAnswer navigate(ToolCall& call) {
    return answer_with_page(call, call.browser_or_new().perform(call.fields, call.progress));
}

// They end a run or reach outside the browser, which another agent does by its own means.
std::set<std::string_view> actions_of_runs() {
    std::set<std::string_view> names;
    for (const auto part : {outside_actions, ending_actions}) {
        for (const ActionSpec& action : part()) names.insert(action.name);
    }
    return names;
}

}  // namespace

std::vector<ToolSpec> action_tools() {
    const std::map<std::string_view, std::string_view> summaries{
        {"click", "Clicks a control:"},
        {"hover", "Moves the mouse over a control, named as for click"},
        {"drag", "Drags:"},
        {"type", "Types text, or a secret as {{name}},"},
        {"send_keys", "Presses keys,"},
        {"dropdown_options", "For a dropdown's options:"},
        {"select_dropdown", "In a dropdown,"},
        {"upload_file", "Uploads an offered file:"},
        {"scroll", "Scrolls:"},
        {"wait", "Waits"},
        {"navigate", "Opens a URL, and a connection if there is none"},
        {"back", "Goes back"},
        {"forward", "Goes forward"},
        {"reload", "Reloads the page"},
        {"switch_tab", "Makes a tab the current one"},
        {"close_tab", "Closes a tab, or else the current one"}};
    const auto left_out = actions_of_runs();
    std::vector<ToolSpec> tools;
    for (const ActionSpec& action : action_table()) {
        const auto summary = summaries.find(action.name);
        if (left_out.contains(action.name)) continue;
        const bool opens = action.name == "navigate";
        tools.push_back({action, summary == summaries.end() ? "" : summary->second, opens ? navigate : perform,
                         opens ? Scope::AnyConnection : Scope::Connection});
    }
    return tools;
}

}  // namespace browser_agent
