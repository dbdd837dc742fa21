// Waits for a download, a popup or a file chooser that comes after the wait began.
#include <any>
#include <memory>
#include <string>

#include "agent/script/locator.h"
#include "agent/script/operations.h"
#include "cdp/settle.h"

namespace browser_agent::code_mode {
namespace {

Attempt next_download(Call& call) {
    const auto saved = call.program.driver.downloads();
    if (!call.memory.has_value()) call.memory = saved.size();
    const auto earlier = std::any_cast<std::size_t>(call.memory);
    if (saved.size() == earlier) return std::nullopt;
    return Json{{"name", saved[earlier].filename().string()}, {"path", saved[earlier].string()}};
}

Attempt next_popup(Call& call) {
    Context& context = call.program.driver.context();
    const auto opener = call.tab();
    const auto tabs = context.tabs();
    if (!call.memory.has_value()) call.memory = tabs.back()->identity().number;
    for (const auto& tab : tabs) {
        const TabIdentity& identity = tab->identity();
        if (identity.number <= std::any_cast<int>(call.memory) || identity.opener_id != opener->identity().target_id)
            continue;
        // One that no action opened has not been waited for.
        context.switch_to(tab);
        if (tab->with_state([](const TabState& state) { return state.activity.has_unseen_page(); }))
            Settler(context).wait(call.progress);
        return Json{{"tab", identity.number}};
    }
    return std::nullopt;
}

// The tab forgets a chooser when the action that opened it is over.
struct ChooserWatch {
    Json opened;  // Guarded by the connection's lock.
    Connection::Subscription subscription;
};

std::shared_ptr<ChooserWatch> watch_choosers(const std::shared_ptr<Tab>& tab) {
    auto watch = std::make_shared<ChooserWatch>();
    watch->subscription = tab->connection().listen([tab, opened = &watch->opened](const BrowserEvent& event) {
        if (event.method == "Page.fileChooserOpened" &&
            tab->locked_state().frames.find(text_at(event.params, "frameId")))
            *opened = event.params;
    });
    return watch;
}

Attempt next_chooser(Call& call) {
    const auto tab = call.tab();
    if (!call.memory.has_value()) call.memory = watch_choosers(tab);
    const auto watch = std::any_cast<std::shared_ptr<ChooserWatch>>(call.memory);
    const Json opened = tab->connection().locked([&] { return watch->opened; });
    const auto frame = tab->find_frame(text_at(opened, "frameId"));
    if (!frame) return std::nullopt;
    // An input that a script made for the occasion has no index. The button is then clicked again.
    int index = call.program.last_clicked;
    if (opened.contains("backendNodeId")) {
        const Json handle =
            page_world(tab, *frame, call.progress)
                .call_with_node("handleIfConnected", integer_at(opened, "backendNodeId"), call.progress);
        if (handle.is_number()) index = index_for(call, {page_world(tab, *frame, call.progress), handle.get<int>()});
    }
    return Json{{"index", index}, {"isMultiple", text_at(opened, "mode") == "selectMultiple"}};
}

Attempt wait_for_event(Call& call) {
    const std::string event = text_at(call.fields, "event");
    if (event != "download" && event != "popup" && event != "filechooser")
        throw Error(Code::InvalidAction, "The events are download, popup and filechooser.");
    Attempt happened = (event == "download" ? next_download : event == "popup" ? next_popup : next_chooser)(call);
    if (happened) return happened;
    return call.wait_or_fail(
        Error(Code::Timeout, "No {} came in time. Start waiting before the action that causes it.", event));
}

Attempt set_files(Call& call) {
    call.enter_tab();
    call.perform(call.action("script_files", {"index", "paths"}));
    return Json();
}

}  // namespace

std::vector<OperationSpec> event_operations() {
    return {{"tab.waitForEvent", wait_for_event, limits::navigation_wait, true}, {"fileChooser.setFiles", set_files}};
}

}  // namespace browser_agent::code_mode
