#include "cdp/context/console_flood.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_logged_in_a_minute = std::size_t{16} << 20;

}  // namespace

void ConsoleFlood::apply(const BrowserEvent& event) {
    if (event.method == "Console.messageAdded" && tabs_.tab_of_session(event.session)) count(event);
    if (event.method == "Target.detachedFromTarget") volumes_.erase(text_at(event.params, "sessionId"));
    if (event.method != "Page.frameNavigated" || member(event.params, "frame").contains("parentId")) return;
    if (const auto earlier = volumes_.extract(event.session); earlier && earlier.mapped().is_muted)
        connection_.send(event.session, "Console.enable");
}

void ConsoleFlood::count(const BrowserEvent& message) {
    Volume& volume = volumes_[message.session];
    const std::string text = text_at(member(message.params, "message"), "text");
    // Our own reports can hold a whole printout.
    if (volume.is_muted || text.starts_with(tabs_.prompt_watch().token)) return;
    if (elapsed_since(volume.since) > 1min) volume = {};
    volume.bytes += text.size();
    if (volume.bytes <= most_logged_in_a_minute) return;
    volume.is_muted = true;
    for (const char* command : {"Console.disable", "Runtime.disable"}) connection_.send(message.session, command);
    tabs_.notices.add(notice::MutedConsole{});
}

}  // namespace browser_agent
