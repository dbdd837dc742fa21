#include "cdp/context.h"

#include "base/error.h"
#include "base/text.h"
#include "cdp/identity/emulation.h"
#include "cdp/launch/attach.h"
#include "cdp/network/guard.h"

namespace browser_agent {
namespace {

constexpr Duration new_tab_patience = 1s;
// A tab that comes later than it is waited for must still be guarded.
constexpr Duration late_tab_patience = 10s;

bool asks_for_new_tab(const BrowserEvent& event) {
    return event.method == "Page.windowOpen" ||
           (event.method == "Page.frameRequestedNavigation" && text_at(event.params, "disposition").starts_with("new"));
}

std::shared_ptr<Tab> find_target(const std::vector<std::shared_ptr<Tab>>& tabs, const std::string& target_id) {
    const auto found = std::ranges::find(tabs, target_id, [](const auto& tab) { return tab->identity().target_id; });
    return found == tabs.end() ? nullptr : *found;
}

// Empty for the profile's own. A saved login must not replace those of the person whose browser it is.
std::string create_context(Connection& connection, const Options& options, const Progress& progress) {
    if (options.cdp_url.empty() ? !options.user_data_dir.empty() : options.storage_state.empty()) return "";
    // A browser that outlives us must not stay signed in if we are killed or cut off.
    const Json how{{"disposeOnDetach", !options.cdp_url.empty()}};
    return text_at(connection.call(browser_session, "Target.createBrowserContext", how, progress), "browserContextId");
}

std::string_view why_refused(const DomainRules& rules, std::string_view url) {
    return rules.blocks_as_local(url) ? "is on this machine or its network, where the task names no address"
                                      : "is outside the allowed sites";
}

// Where downloads go can be set only for a whole context, so in a person's it is left as it is.
DownloadPlace download_place(const Options& options, const std::string& context_id) {
    if (is_remote(options)) return DownloadPlace::OnAnotherMachine;
    return !options.cdp_url.empty() && context_id.empty() ? DownloadPlace::InPersonsFolder : DownloadPlace::InOurFolder;
}

}  // namespace

Context::Context(Browser& browser, const Options& options, const std::filesystem::path& downloads, TextFilter filter,
                 const Progress& progress)
    : browser_(browser),
      connection_(browser.connection()),
      viewport_(options.viewport),
      browser_identity_(options.identity),
      rules_(browser.rules()),
      filter_(std::move(filter)),
      id_(create_context(connection_, options, progress)),
      state_{.downloads = Downloads(downloads, download_place(options, id_))} {
    if (BrowserGuard* guard = browser.guard()) {
        guarded_ = guard->add({&rules_, [this](const std::string& frame) { return tab_of_frame(frame) != nullptr; }});
    } else {
        tab_guard_.emplace(connection_, rules_, expects_challenges(options));
    }
    if (browser.is_attached() || id_.empty() || !options.headless) {
        zoom_.emplace(options.identity.device_scale_factor.value_or(1));
    }
    subscription_ = connection_.listen([this](const BrowserEvent& event) { apply(event); });
    offers_ = browser.pages().offer_to([this](const AttachedPage& page) { return take_if_ours(page); });
    connection_.send(browser_session, "Browser.setDownloadBehavior", in_context(id_, state_.downloads.behavior()));
    if (!browser.is_attached() || !id_.empty()) permit_geolocation(connection_, id_, browser_identity_);
}

Context::~Context() {
    // Also when the browser is gone, and its tabs with it.
    const std::shared_ptr<void> at_end(
        nullptr, [this](void*) { connection_.locked([&] { state_.downloads.discard_unfinished(); }); });
    try {
        leave();
    } catch (const Error&) {
        return;
    }
}

std::shared_ptr<Tab> Context::current(const Progress& progress) {
    auto tab = connection_.locked([&] { return state_.current; });
    if (!tab) tab = open_tab(progress);
    if (zoom_) zoom_->make_up_for(*tab, progress);
    return tab;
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

std::shared_ptr<Tab> Context::open_tab(const Progress& progress, const SessionHook& prepare) {
    require_room();
    // In a window of its own, our tab hides none of the person's and takes no keys from them.
    const Json how = tab_guard_ ? Json{{"newWindow", true}, {"background", true}} : Json::object();
    const AttachedPage page = browser_.pages().open(id_, how, progress);
    try {
        if (prepare) prepare(page.session);
    } catch (const Error&) {
        connection_.send(browser_session, "Target.closeTarget", {{"targetId", page.target_id}});
        throw;
    }
    auto tab = connection_.locked([&] { return state_.current = add_tab(page); });
    if (!tab_guard_) tab->send("Page.bringToFront");
    return tab;
}

void Context::require_room() {
    if (tabs().size() >= max_tabs) throw Error(Code::ResourceLimit, "{} tabs are open. Close one first.", max_tabs);
}

void Context::set_navigation_limit(Duration limit) {
    connection_.locked([&] {
        navigation_limit_ = limit;
        for (const auto& tab : state_.tabs) tab->locked_state().activity.set_navigation_limit(limit);
    });
}

void Context::before_each_tab(SessionHook hook) {
    connection_.locked([&] { hooks_.push_back(std::move(hook)); });
}

Cleanup Context::block_local_addresses(const Progress& progress) {
    if (BrowserGuard* guard = browser_.guard()) guard->intercept_local_requests(progress);
    connection_.locked([&] {
        rules_.blocks_local = true;
        if (tab_guard_) tab_guard_->guard_again();
    });
    return on_release([this] { connection_.locked([&] { rules_.blocks_local = false; }); });
}

bool Context::shows_local_page() {
    return std::ranges::any_of(
        tabs(), [](const auto& tab) { return is_local(Url::parse(tab->main_frame().url).value_or(Url()).host); });
}

void Context::require_allowed(const std::string& url) const {
    if (!rules_.allows_document(url)) throw Error(Code::DomainBlocked, "That address {}.", why_refused(rules_, url));
}

void Context::switch_to(const std::shared_ptr<Tab>& tab) {
    connection_.locked([&] {
        if (!tab->locked_state().closed) state_.current = tab;
    });
    tab->send("Page.bringToFront");
}

void Context::apply(const BrowserEvent& event) {
    if (tab_guard_) tab_guard_->apply(event);
    if (zoom_) zoom_->apply(event);
    for (const auto& tab : state_.tabs) {
        if (!tab->apply(event, state_.notices)) continue;
        if (is_restored_from_cache(event)) tab->locked_state().activity.expect_navigation();
        if (asks_for_new_tab(event)) state_.tab_expected = Clock::now() + new_tab_patience;
        // A dialog also stops the other tabs of its process, so it has to be seen.
        if (tab->locked_state().dialog && !state_.current->locked_state().dialog) state_.current = tab;
    }
    if (event.method == "Fetch.requestPaused" && is_refused(rules_, event.params))
        note_refusal(event.params, Code::DomainBlocked);
    if (event.session != browser_session) return;
    if (event.method == "Target.detachedFromTarget") remove_closed_tabs();
    if (event.method == "Browser.downloadWillBegin") begin_download(event.params);
    if (event.method == "Browser.downloadProgress") follow_download(event.params);
}

bool Context::take_if_ours(const AttachedPage& page) {
    const bool was_asked_for = page.opener_id.empty() && page.is_paused && page.url.empty() &&
                               Clock::now() < state_.tab_expected + late_tab_patience;
    // A profile has tabs of others too, and a claimed tab is in another context than ours.
    const bool is_ours = id_.empty() ? was_asked_for : page.context_id == id_;
    const auto opener = find_target(state_.tabs, page.opener_id);
    if (!is_ours && !opener) return false;
    state_.tab_expected = {};
    const bool is_of_flood = opener && flood_.comes_from(*opener);
    if (state_.tabs.size() < max_tabs && !is_of_flood) {
        flood_.note_popup(page.target_id);
        add_tab(page);
        return true;
    }
    if (!is_of_flood) state_.notices.add(fmt::format("A new tab was closed, as {} are open.", max_tabs));
    if (!is_of_flood && opener && flood_.begins_with_refusal(*opener)) end_flood(*opener);
    if (tab_guard_) tab_guard_->add_tab(page.session);
    // Its opener is blocked for as long as it stays paused.
    connection_.send(page.session, "Runtime.runIfWaitingForDebugger");
    connection_.send(browser_session, "Target.closeTarget", {{"targetId", page.target_id}});
    return true;
}

void Context::end_flood(const Tab& opener) {
    opener.send("Page.crash");
    // It goes first, since the notices of all those tabs would crowd it out.
    const std::vector<std::string> earlier = state_.notices.take();
    state_.notices.add(fmt::format("Tab {} opened tabs without end, so its page was ended and they were closed.",
                                   opener.identity().number));
    for (const std::string& notice : earlier) state_.notices.add(notice);

    for (const auto& tab : state_.tabs) {
        if (!flood_.includes(*tab) || kept_.contains(tab->identity().target_id)) continue;
        connection_.send(browser_session, "Target.closeTarget", {{"targetId", tab->identity().target_id}});
        tab->locked_state().closed = true;  // The browser takes a while, and none of them is to be looked at.
    }
    remove_closed_tabs();
}

std::shared_ptr<Tab> Context::add_tab(const AttachedPage& page) {
    if (tab_guard_) tab_guard_->add_tab(page.session);
    for (const SessionHook& hook : hooks_) hook(page.session);
    TabIdentity identity{++tabs_opened_, page.target_id, page.session, page.opener_id};
    if (page.opener_id.empty() && state_.current) identity.opener_id = state_.current->identity().target_id;
    auto tab = std::make_shared<Tab>(connection_, std::move(identity), viewport_, browser_identity_, filter_);
    tab->locked_state().activity.set_navigation_limit(navigation_limit_);
    state_.tabs.push_back(tab);
    if (state_.current) state_.notices.add(fmt::format("Tab {} opened.", tabs_opened_));
    if (state_.follows_new_tabs || !state_.current) state_.current = tab;
    return tab;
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

void Context::note_refusal(const Json& paused, Code reason) {
    const std::string frame_id = text_at(paused, "frameId");
    const auto tab = tab_of_frame(frame_id);
    if (!tab || text_at(paused, "resourceType") != "Document") return;
    const std::string url = without_password(text_at(member(paused, "request"), "url"));
    const bool is_main = frame_id == tab->identity().target_id;
    state_.notices.add(
        fmt::format("{}: {} was kept from loading {}, which {}.", code_name(reason), is_main ? "the tab" : "a frame",
                    in_quotes(shorten(filtered(filter_, url), 120)),
                    reason == Code::DomainBlocked ? why_refused(rules_, url) : "the person has not approved"));
    if (is_main) ++tab->locked_state().refusals;
    close_if_blank(*tab, frame_id);
}

void Context::begin_download(const Json& will_begin) {
    const std::string frame_id = text_at(will_begin, "frameId");
    const auto tab = tab_of_frame(frame_id);
    if (!tab) return;
    tab->locked_state().activity.apply({std::string(browser_session), "Browser.downloadWillBegin", will_begin});
    state_.downloads.begin(text_at(will_begin, "guid"), filtered(filter_, text_at(will_begin, "suggestedFilename")));
    close_if_blank(*tab, frame_id);
}

void Context::follow_download(const Json& progress) {
    if (state_.downloads.update(progress, state_.notices) == Downloads::Next::Cancel)
        connection_.send(browser_session, "Browser.cancelDownload",
                         in_context(id_, {{"guid", member(progress, "guid")}}));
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
