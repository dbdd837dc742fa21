// The connection: its tabs, and whose they are.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "agent/actions/handlers/navigation.h"
#include "agent/code_mode/operations.h"
#include "agent/code_mode/script.h"
#include "agent/task/web_address.h"
#include "base/net/url.h"

namespace browser_agent::code_mode {
namespace {

Json current_number(Call& call) {
    return call.program.driver.context().current(call.progress)->number();
}

// The current one if it will do.
std::shared_ptr<Page> tab_for(const std::string& url, Context& context, const Progress& progress) {
    const auto wanted = Url::parse(url);
    auto tabs = context.tabs();
    const auto current = context.current(progress);
    tabs.insert(tabs.begin(), current);
    for (const auto& tab : tabs) {
        const auto shown = Url::parse(tab->main_frame().url);
        if (wanted && shown && shown->host == wanted->host && shown->port == wanted->port) return tab;
    }
    return tabs.size() == 2 && current->main_frame().url == "about:blank" ? current : nullptr;
}

Attempt open(Call& call) {
    Context& context = call.program.driver.context();
    const std::string url = web_address(text_at(call.fields, "url"));
    const auto reused = flag_at(call.fields, "reuseTab", true) ? tab_for(url, context, call.progress) : nullptr;
    if (reused) context.switch_to(reused);
    navigate_in_time(call, NavigateAction{url, !reused});
    return current_number(call);
}

Json mark_name(TabMark mark) {
    if (mark == TabMark::None) return nullptr;
    return mark == TabMark::Deliverable ? "deliverable" : "handoff";
}

Attempt list_tabs(Call& call) {
    Context& context = call.program.driver.context();
    auto titles = context.titles(call.progress);
    const auto current = context.current_if_any();
    Json list = Json::array();
    for (const auto& tab : context.tabs()) {
        const int number = tab->number();
        list.push_back({{"id", number},
                        {"url", tab->url()},
                        {"title", titles[number]},
                        {"active", tab == current},
                        {"viewport", {{"width", tab->viewport().width}, {"height", tab->viewport().height}}},
                        {"mark", mark_name(call.program.host.mark_of(number))}});
    }
    return list;
}

Attempt get_tab(Call& call) {
    return Json(call.program.driver.context().tab(integer_at(call.fields, "tab"))->number());
}

Attempt new_tab(Call& call) {
    call.perform(NavigateAction{"about:blank", true});
    call.notes.clear();
    return current_number(call);
}

Attempt finalize(Call& call) {
    std::vector<std::pair<int, TabMark>> marks;
    for (const Json& kept : member(call.fields, "keep")) {
        const auto tab = call.program.driver.context().tab(integer_at(kept, "tab"));
        marks.emplace_back(tab->number(),
                           text_at(kept, "status") == "deliverable" ? TabMark::Deliverable : TabMark::Handoff);
    }
    for (const auto& [number, mark] : marks) call.program.host.mark(call.program.driver.context(), number, mark);
    return Json();
}

template <TabMark Mark>
Attempt mark(Call& call) {
    call.program.host.mark(call.program.driver.context(), call.tab()->number(), Mark);
    return Json();
}

Attempt claim_tab(Call& call) {
    return Json(call.program.host.claim_tab(text_at(call.fields, "id"), call.progress));
}

}  // namespace

std::vector<OperationSpec> browser_operations() {
    return {
        {"browser.documentation", [](Call& /*call*/) { return Attempt(script_documentation()); }},
        {"browser.backends", [](Call& call) { return Attempt(call.program.host.backends(call.progress)); }},
        {"browser.open", open, limits::navigation_wait},
        {"browser.tabs.list", list_tabs},
        {"browser.tabs.get", get_tab},
        {"browser.tabs.new", new_tab},
        {"browser.tabs.finalize", finalize},
        {"browser.user.openTabs", [](Call& call) { return Attempt(call.program.host.unclaimed_tabs(call.progress)); }},
        {"browser.user.claimTab", claim_tab},
        {"tab.markDeliverable", mark<TabMark::Deliverable>},
        {"tab.markHandoff", mark<TabMark::Handoff>}};
}

}  // namespace browser_agent::code_mode
