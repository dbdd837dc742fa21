#include "cdp/context.h"

#include "base/error.h"
#include "base/text.h"
#include "cdp/network_guard.h"

namespace browser_agent {
namespace {

constexpr Duration new_tab_patience = 1s;

bool asks_for_new_tab(const BrowserEvent& event) {
    return event.method == "Page.windowOpen" ||
           (event.method == "Page.frameRequestedNavigation" && text_at(event.params, "disposition").starts_with("new"));
}

std::shared_ptr<Tab> find_target(const std::vector<std::shared_ptr<Tab>>& tabs, const std::string& target_id) {
    const auto found = std::ranges::find(tabs, target_id, [](const auto& tab) { return tab->identity().target_id; });
    return found == tabs.end() ? nullptr : *found;
}

}  // namespace

Context::Context(Browser& browser, const Options& options, const std::filesystem::path& downloads, TextFilter filter,
                 const Progress& progress)
    : connection_(browser.connection()),
      viewport_(options.viewport),
      rules_(browser.rules()),
      filter_(std::move(filter)),
      id_(text_at(connection_.call(browser_session, "Target.createBrowserContext", Json::object(), progress),
                  "browserContextId")),
      state_{.downloads = Downloads(downloads)},
      subscription_(connection_.listen([this](const BrowserEvent& event) { apply(event); })) {
    connection_.send(browser_session, "Browser.setDownloadBehavior",
                     {{"behavior", "allowAndName"},
                      {"browserContextId", id_},
                      {"downloadPath", std::filesystem::absolute(downloads).string()},
                      {"eventsEnabled", true}});
}

Context::~Context() {
    connection_.send(browser_session, "Target.disposeBrowserContext", {{"browserContextId", id_}});
}

std::shared_ptr<Tab> Context::current(const Progress& progress) {
    auto tab = connection_.locked([&] { return state_.current; });
    return tab ? tab : open_tab(progress);
}

std::vector<std::shared_ptr<Tab>> Context::tabs() {
    return connection_.locked([&] { return state_.tabs; });
}

std::shared_ptr<Tab> Context::tab(int number) {
    for (auto& tab : tabs()) {
        if (tab->identity().number == number) return tab;
    }
    throw Error(Code::NotFound, "There is no tab {}.", number);
}

std::shared_ptr<Tab> Context::open_tab(const Progress& progress) {
    // The browser attaches to the new target before it answers.
    const Json created = connection_.call(browser_session, "Target.createTarget",
                                          {{"url", "about:blank"}, {"browserContextId", id_}}, progress);
    auto tab = find_target(tabs(), text_at(created, "targetId"));
    if (!tab) throw Error(Code::ResourceLimit, "{} tabs are open. Close one first.", max_tabs);
    switch_to(tab);
    return tab;
}

void Context::switch_to(const std::shared_ptr<Tab>& tab) {
    connection_.locked([&] {
        if (!tab->locked_state().closed) state_.current = tab;
    });
    tab->send("Page.bringToFront");
}

void Context::close(const std::shared_ptr<Tab>& tab, const Progress& progress) {
    connection_.call(browser_session, "Target.closeTarget", {{"targetId", tab->identity().target_id}}, progress);
    connection_.wait(progress.within(settle_limit), [&] { return tab->locked_state().closed; });
}

void Context::apply(const BrowserEvent& event) {
    for (const auto& tab : state_.tabs) {
        if (!tab->apply(event, state_.notices)) continue;
        if (asks_for_new_tab(event)) state_.tab_expected = Clock::now() + new_tab_patience;
        // A dialog also stops the other tabs of its process, so it has to be seen.
        if (tab->locked_state().dialog && !state_.current->locked_state().dialog) state_.current = tab;
    }
    if (event.session != browser_session) return;
    if (event.method == "Target.attachedToTarget") add_tab(event.params);
    if (event.method == "Target.detachedFromTarget") remove_closed_tabs();
    if (event.method == "Fetch.requestPaused" && is_refused(rules_, event.params)) note_refusal(event.params);
    if (event.method == "Browser.downloadWillBegin") begin_download(event.params);
    if (event.method == "Browser.downloadProgress") state_.downloads.update(event.params, state_.notices);
}

void Context::add_tab(const Json& attached) {
    const Json& target = member(attached, "targetInfo");
    if (text_at(target, "browserContextId") != id_) return;
    const std::string target_id = text_at(target, "targetId");
    const std::string session = text_at(attached, "sessionId");
    state_.tab_expected = {};
    if (state_.tabs.size() >= max_tabs) {
        // Its opener is blocked for as long as it stays paused.
        connection_.send(session, "Runtime.runIfWaitingForDebugger");
        connection_.send(browser_session, "Target.closeTarget", {{"targetId", target_id}});
        state_.notices.add(fmt::format("A new tab was closed, as {} are open.", max_tabs));
        return;
    }
    const std::string opener = text_at(target, "openerId", state_.current ? state_.current->identity().target_id : "");
    const auto tab =
        std::make_shared<Tab>(connection_, TabIdentity{++tabs_opened_, target_id, session, opener}, viewport_, filter_);
    state_.tabs.push_back(tab);
    if (state_.current) state_.notices.add(fmt::format("Tab {} opened.", tabs_opened_));
    if (state_.follows_new_tabs || !state_.current) state_.current = tab;
}

void Context::remove_closed_tabs() {
    std::erase_if(state_.tabs, [&](const auto& tab) {
        if (!tab->locked_state().closed) return false;
        state_.notices.add(fmt::format("Tab {} closed.", tab->identity().number));
        return true;
    });
    if (!state_.current || !state_.current->locked_state().closed) return;
    state_.current = find_target(state_.tabs, state_.current->identity().opener_id);
    if (!state_.current && !state_.tabs.empty()) state_.current = state_.tabs.back();
    if (state_.current) state_.current->send("Page.bringToFront");
}

void Context::note_refusal(const Json& paused) {
    const std::string frame_id = text_at(paused, "frameId");
    const auto tab = tab_of_frame(frame_id);
    if (!tab || text_at(paused, "resourceType") != "Document") return;
    const std::string url = shorten(filtered(filter_, text_at(member(paused, "request"), "url")), 120);
    const bool is_main = frame_id == tab->identity().target_id;
    state_.notices.add(fmt::format("{}: {} was kept from loading {}, which is outside the allowed sites.",
                                   code_name(Code::DomainBlocked), is_main ? "the tab" : "a frame", in_quotes(url)));
    if (is_main) ++tab->locked_state().refusals;
    close_if_blank(*tab, frame_id);
}

void Context::begin_download(const Json& will_begin) {
    const std::string frame_id = text_at(will_begin, "frameId");
    const auto tab = tab_of_frame(frame_id);
    if (!tab) return;
    state_.downloads.begin(text_at(will_begin, "guid"), filtered(filter_, text_at(will_begin, "suggestedFilename")));
    close_if_blank(*tab, frame_id);
}

std::shared_ptr<Tab> Context::tab_of_frame(const std::string& frame_id) const {
    for (const auto& tab : state_.tabs) {
        if (tab->locked_state().frames.find(frame_id)) return tab;
    }
    return nullptr;
}

void Context::close_if_blank(Tab& tab, const std::string& frame_id) const {
    const Frame& main = tab.locked_state().frames.main();
    // Not one that its opener has written into, and that has been looked at.
    const bool is_unused = main.url == "about:blank" && !tab.locked_state().was_shown;
    if (main.id != frame_id || !is_unused || state_.tabs.size() == 1) return;
    connection_.send(browser_session, "Target.closeTarget", {{"targetId", frame_id}});
}

}  // namespace browser_agent
