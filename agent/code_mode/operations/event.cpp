// Waits for a download, a popup or a file chooser that comes after the wait began.
#include <any>
#include <string>

#include "agent/code_mode/locator.h"
#include "agent/code_mode/operations.h"
#include "cdp/settle.h"

namespace browser_agent::code_mode {
namespace {

Attempt next_download(Call& call) {
    const auto saved = call.program.driver.downloads();
    if (!call.memory.has_value()) call.memory = saved.size();
    const auto earlier = std::any_cast<std::size_t>(call.memory);
    if (saved.size() == earlier) return std::nullopt;
    const Redactor& redactor = call.program.resources.secrets.redactor();
    return Json{{"name", redactor.redact(saved[earlier].filename().string())},
                {"path", download_path(call, saved[earlier])}};
}

Attempt next_popup(Call& call) {
    Context& context = call.program.driver.context();
    const auto opener = call.tab();
    const auto tabs = context.tabs();
    if (!call.memory.has_value()) call.memory = tabs.back()->number();
    for (const auto& tab : tabs) {
        if (tab->number() <= std::any_cast<int>(call.memory) || !tab->was_opened_by(*opener)) continue;
        // One that no action opened has not been waited for.
        context.switch_to(tab);
        if (tab->loading().has_unseen_page) Settler(context).wait(call.progress);
        return Json{{"tab", tab->number()}};
    }
    return std::nullopt;
}

Attempt next_chooser(Call& call) {
    const auto tab = call.tab();
    const auto chooser = tab->last_file_chooser();
    if (!call.memory.has_value()) call.memory = chooser ? chooser->number : 0;
    if (!chooser || chooser->number == std::any_cast<int>(call.memory)) return std::nullopt;
    const auto frame = tab->find_frame(chooser->frame.id);
    if (!frame) return std::nullopt;
    // An input that a script made for the occasion has no index. The button is then clicked again.
    int index = call.program.last_clicked;
    if (chooser->input) {
        const Json handle =
            page_world(tab, *frame, call.progress).call_with_node("handleIfConnected", *chooser->input, call.progress);
        if (handle.is_number()) index = index_for(call, {page_world(tab, *frame, call.progress), handle.get<int>()});
    }
    return Json{{"index", index}, {"isMultiple", chooser->takes_several}};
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
    give_paths(call, integer_at(call.fields, "index"));
    return Json();
}

}  // namespace

std::string download_path(const Call& call, const fs::path& saved) {
    return saved.parent_path() / call.program.resources.secrets.redactor().redact(saved.filename().string());
}

std::vector<OperationSpec> event_operations() {
    return {{"tab.waitForEvent", wait_for_event, limits::navigation_wait, true}, {"fileChooser.setFiles", set_files}};
}

}  // namespace browser_agent::code_mode
