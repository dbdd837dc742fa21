#include "agent/actions/handlers/navigation.h"
#include "agent/actions/table.h"
#include "agent/server/tool_call.h"
#include "agent/server/tools.h"

namespace browser_agent {
namespace {

ToolAnswer perform_in(BrowserSession& browser, ToolCall& call) {
    return answer_with_page(
        call, browser.dispatcher().perform({Action::read(call.fields, browser.resources())}, call.progress));
}

ToolAnswer perform(ToolCall& call) {
    return perform_in(call.browser(), call);
}

ToolAnswer navigate(ToolCall& call) {
    return perform_in(call.browser_or_new(), call);
}

}  // namespace

std::vector<ToolSpec> action_tools() {
    std::vector<ToolSpec> tools;
    for (const ActionSpec* action : listed_actions()) {
        if (action->audience != Audience::Everyone) continue;
        const Form& form = *action;
        const bool opens = form.name == NavigateAction::name;
        tools.push_back(
            {form, action->tool_summary, opens ? navigate : perform, opens ? Scope::AnyConnection : Scope::Connection});
    }
    return tools;
}

}  // namespace browser_agent
