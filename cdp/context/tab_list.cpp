#include "cdp/context/tab_list.h"

#include "base/net/url.h"
#include "base/text.h"
#include "cdp/browser.h"
#include "cdp/network/tab_guard.h"
#include "config/backend.h"

namespace browser_agent {
namespace {

constexpr std::size_t max_tabs = 30;
constexpr Duration new_tab_timeout = 1s;
// A tab that comes later than it is waited for must still be guarded.
constexpr Duration late_tab_timeout = 10s;

bool asks_for_tab_without_opener(const BrowserEvent& event) {
    return event.method == "Page.frameRequestedNavigation" && text_at(event.params, "disposition").starts_with("new");
}

bool asks_for_new_tab(const BrowserEvent& event) {
    return event.method == "Page.windowOpen" || asks_for_tab_without_opener(event);
}

PromptWatch prompt_watch_for(const Options& options) {
    const bool is_persons = capabilities_of(options).belongs_to_person;
    return {random_hex(16), is_persons, is_persons || !options.headless};
}

// Stealth does without the hooks that keep a page from the clipboard, and an everyday browser needs no disguise.
Identity identity_for(const Options& options) {
    Identity identity = options.identity;
    identity.stealth = identity.stealth && backend_of(options) != BackendKind::Extension;
    return identity;
}

TargetState& state_of(const Page& tab) {
    return tab.target().locked_state();
}

}  // namespace

TabList::TabList(Connection& connection, std::string context_id, const Options& options, TextFilter filter,
                 SessionHook guard)
    : connection_(connection),
      context_id_(std::move(context_id)),
      viewport_(options.viewport),
      identity_(identity_for(options)),
      prompt_watch_(prompt_watch_for(options)),
      filter_(std::move(filter)),
      guard_(std::move(guard)) {}

void TabList::apply(const BrowserEvent& event) {
    for (const auto& tab : tabs) {
        if (!tab->target().apply(event, notices)) continue;
        if (is_restored_from_cache(event)) state_of(*tab).activity.expect_navigation();
        if (asks_for_new_tab(event)) tab_expected = Clock::now() + new_tab_timeout;
        if (asks_for_tab_without_opener(event)) asked_for_.push_back(Clock::now());
        // A dialog also stops the other tabs of its process, so it has to be seen.
        if (state_of(*tab).dialog && !state_of(*current).dialog) current = tab;
    }
    if (event.session != browser_session || event.method != "Target.detachedFromTarget") return;
    // Only the extension gives a reason.
    const std::string reason = text_at(event.params, "reason");
    if (const auto tab = reason.empty() ? nullptr : find(text_at(event.params, "targetId")))
        notices.add(notice::Tab{notice::Tab::Event::Lost, tab->number(), reason});
    remove_closed_tabs();
}

bool TabList::take_if_ours(const AttachedPage& page) {
    std::erase_if(asked_for_, [](Clock::time_point asked_at) { return asked_at + late_tab_timeout < Clock::now(); });
    const bool is_expected = !asked_for_.empty() || Clock::now() < tab_expected + late_tab_timeout;
    const bool was_asked_for = page.opener_id.empty() && page.is_paused && page.url.empty() && is_expected;
    if (was_asked_for && !asked_for_.empty()) asked_for_.erase(asked_for_.begin());
    // A profile has tabs of others too, and a claimed tab is in another context than ours.
    const bool is_ours = context_id_.empty() ? was_asked_for : page.context_id == context_id_;
    const auto opener = find(page.opener_id);
    if (!is_ours && !opener) return false;
    tab_expected = {};
    const bool is_of_flood = opener && flood_.comes_from(opener->target());
    if (tabs.size() < max_tabs && !is_of_flood) {
        flood_.note_popup(page.target_id);
        add(page);
        return true;
    }
    if (!is_of_flood) notices.add(notice::Tab{notice::Tab::Event::Refused, static_cast<int>(max_tabs)});
    if (!is_of_flood && opener && flood_.begins_with_refusal(opener->target())) end_flood(*opener);
    guard_(page.session);
    // Its opener is blocked for as long as it stays paused.
    connection_.send(page.session, "Runtime.runIfWaitingForDebugger");
    close_target(connection_, page.target_id);
    return true;
}

void TabList::require_free_place() const {
    if (tabs.size() >= max_tabs) throw Error(Code::ResourceLimit, "{} tabs are open. Close one first.", max_tabs);
}

std::shared_ptr<Page> TabList::add(const AttachedPage& page) {
    guard_(page.session);
    if (before_each_tab) before_each_tab(page.session);
    TargetIds ids{page.target_id, page.session, page.opener_id};
    if (page.opener_id.empty() && current) ids.opener = current->target().ids().target;
    auto target =
        std::make_unique<PageTarget>(connection_, std::move(ids), viewport_, identity_, prompt_watch_, filter_);
    target->locked_state().keyboard = keyboard;
    target->locked_state().activity.set_navigation_limit(navigation_limit);
    auto tab =
        std::make_shared<Page>(std::move(target), ++tabs_opened_, viewport_, identity_.device_scale_factor.value_or(1));
    tabs.push_back(tab);
    if (current) notices.add(notice::Tab{notice::Tab::Event::Opened, tabs_opened_});
    if (follows_new_tabs || !current) current = tab;
    return tab;
}

std::shared_ptr<Page> TabList::find(const std::string& target_id) const {
    const auto found = std::ranges::find(tabs, target_id, [](const auto& tab) { return tab->target().ids().target; });
    return found == tabs.end() ? nullptr : *found;
}

std::shared_ptr<Page> TabList::tab_of_frame(const std::string& frame_id) const {
    for (const auto& tab : tabs) {
        if (state_of(*tab).frames.find(frame_id)) return tab;
    }
    return nullptr;
}

std::shared_ptr<Page> TabList::tab_of_session(const std::string& session) const {
    const auto found = std::ranges::find_if(tabs, [&](const auto& tab) { return tab->target().has_session(session); });
    return found == tabs.end() ? nullptr : *found;
}

void TabList::note_refusal(const Json& paused, Code code, std::string_view why) {
    const std::string frame_id = text_at(paused, "frameId");
    const auto tab = tab_of_frame(frame_id);
    if (!tab || text_at(paused, "resourceType") != "Document") return;
    const std::string url = without_password(text_at(member(paused, "request"), "url"));
    const bool is_main = frame_id == tab->target().ids().target;
    notices.add(notice::RefusedLoad{code, !is_main, filtered(filter_, url), std::string(why)});
    if (is_main) ++state_of(*tab).refusals;
    close_if_blank(*tab, frame_id);
}

void TabList::close_if_blank(const Page& tab, const std::string& frame_id) const {
    const Frame& main = state_of(tab).frames.main();
    // Not one that its opener has written into, and that has been looked at.
    const bool is_unused = (main.url == "about:blank" || main.failed) && !state_of(tab).was_shown;
    if (main.id == frame_id && is_unused && tabs.size() > 1) close_target(connection_, frame_id);
}

void TabList::end_flood(const Page& opener) {
    opener.target().send("Page.crash");
    // It goes first, since the notices of all those tabs would crowd it out.
    const std::vector<Notice> earlier = notices.take();
    notices.add(notice::Tab{notice::Tab::Event::Flooded, opener.number()});
    for (const Notice& each : earlier) notices.add(each);

    for (const auto& tab : tabs) {
        PageTarget& target = tab->target();
        if (!flood_.includes(target) || kept.contains(target.ids().target)) continue;
        close_target(connection_, target.ids().target);
        target.locked_state().closed = true;  // The browser takes a while, and none of them is to be looked at.
    }
    remove_closed_tabs();
}

void TabList::remove_closed_tabs() {
    std::erase_if(tabs, [&](const auto& tab) {
        if (!state_of(*tab).closed) return false;
        notices.add(notice::Tab{notice::Tab::Event::Closed, tab->number()});
        return true;
    });
    if (!current || !state_of(*current).closed) return;
    current = find(current->target().ids().opener);
    if (!current && !tabs.empty()) current = tabs.back();
    if (current) current->target().send("Page.bringToFront");
}

}  // namespace browser_agent
