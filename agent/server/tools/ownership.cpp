#include "agent/server/tool_call.h"
#include "agent/server/tools.h"
#include "agent/task/web_address.h"

namespace browser_agent {
namespace {

ToolAnswer claim_tab(ToolCall& call) {
    call.browser().claim_tab(text_at(call.fields, "id"), call.progress);
    return answer_with_page(call);
}

ToolAnswer mark_tab(ToolCall& call) {
    BrowserSession& browser = call.browser();
    const int tab = integer_at(call.fields, "tab", browser.driver().context().current(call.progress)->number());
    const std::string mark = text_at(call.fields, "mark", "handoff");
    browser.mark(browser.driver().context(), tab, mark == "handoff" ? TabMark::Handoff : TabMark::Deliverable);
    return {.text = fmt::format("Tab {} is marked for the person.", tab), .data = {{"tab", tab}, {"mark", mark}}};
}

ToolAnswer block_origin(ToolCall& call) {
    const std::string origin = origin_of(web_address(text_at(call.fields, "url")));
    if (origin.empty()) throw Error(Code::InvalidAction, "That address has no origin.");
    call.tool_server.approvals().block(origin);
    return {.text = "That origin is blocked in the person's browser."};
}

std::string_view no_persons_browser(const Resources& resources) {
    return capabilities_of(resources.options).belongs_to_person
               ? ""
               : "it needs the person's own browser (the backend attached or extension)";
}

}  // namespace

std::vector<ToolSpec> ownership_tools() {
    using enum FieldType;
    constexpr Effect effect = Effect::ChangesBrowser;
    return {{{"claim_tab", "", {{"id", Text, true}}, effect, no_persons_browser},
             "Takes over one of the person's tabs, by its id in tabs",
             claim_tab},
            {{"mark_tab", "", {{"tab", Integer}, {"mark", Text, false, {"handoff", "deliverable"}}}, effect},
             "Leaves a tab open for the person when the connection ends",
             mark_tab},
            {{"block_origin", "", {{"url", Text, true}}, effect, no_persons_browser},
             "Takes back the person's approval of an origin, for good",
             block_origin,
             Scope::None}};
}

}  // namespace browser_agent
