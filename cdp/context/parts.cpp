#include "cdp/context/parts.h"

#include "base/os/native.h"
#include "base/text.h"
#include "cdp/identity/emulation.h"

namespace browser_agent {
namespace {

// Empty for the profile's own. A saved login must not replace those of the person whose browser it is.
std::string create_context(Browser& browser, const Options& options, const Progress& progress) {
    const bool is_persons = browser.capabilities().belongs_to_person;
    if (is_persons ? options.storage_state.empty() : !options.user_data_dir.empty()) return "";
    // A browser that outlives us must not stay signed in if we are killed or cut off.
    const Json created = browser.target().connection.call(browser_session, "Target.createBrowserContext",
                                                          {{"disposeOnDetach", is_persons}}, progress);
    return text_at(created, "browserContextId");
}

bool is_persons_profile(const Browser& browser, const std::string& context_id) {
    return browser.capabilities().belongs_to_person && context_id.empty();
}

// Where downloads go can be set only for a whole context, so in a person's it is left as it is.
DownloadPlace download_place(const Browser& browser, const std::string& context_id) {
    if (!browser.capabilities().shares_files) return DownloadPlace::OnAnotherMachine;
    return is_persons_profile(browser, context_id) ? DownloadPlace::InPersonsFolder : DownloadPlace::InOurFolder;
}

// The whole browser lets a page write to the clipboard, and the headless shell does not.
void permit_copying(Connection& connection, const std::string& context_id) {
    const Json params{{"permission", {{"name", "clipboard-write"}}}, {"setting", "granted"}};
    connection.send(browser_session, "Browser.setPermission", in_context(context_id, params));
}

Keyboard keyboard_of(const Browser& browser, const Identity& identity) {
    const auto names_mac = [](const std::string& agent) { return contains(agent, "Mac OS X"); };
    const std::string& own_agent = browser.target().user_agent;
    // One that we started reports the user agent that we gave it.
    const bool is_on_this_mac = browser.capabilities().is_launched && this_system() == OperatingSystem::MacOs;
    return {.is_mac_to_pages = names_mac(identity.user_agent.empty() ? own_agent : identity.user_agent),
            .is_mac_to_browser = is_on_this_mac || names_mac(own_agent)};
}

}  // namespace

ContextParts::ContextParts(Browser& given_browser, const Options& options, const std::filesystem::path& download_folder,
                           const TextFilter& given_filter, const Progress& progress)
    : browser(given_browser),
      connection(browser.target().connection),
      filter(given_filter),
      id(create_context(browser, options, progress)),
      tab_list(connection, id, options, filter, [this](const std::string& session) { guard.add_tab(session); }),
      downloads(download_folder, download_place(browser, id)),
      guard(connection, browser.target().guard, browser.target().first_loads, browser.target().rules,
            {.reports_challenges = expects_challenges(options), .is_in_extension = browser.capabilities().asks_person},
            {.has_frame = [this](const std::string& frame) { return tab_list.tab_of_frame(frame) != nullptr; },
             .note_refusal = std::bind_front(&TabList::note_refusal, &tab_list)}) {
    tab_list.keyboard = keyboard_of(browser, options.identity);
    if (browser.capabilities().belongs_to_person || id.empty() || !options.headless) zoom.emplace();
    // There every origin needs the person's leave, which only an approver can get.
    if (browser.capabilities().asks_person)
        guard.set_load_approver([](const std::string& /*url*/) { return Admission::Refused; });
    subscription = connection.listen([this](const BrowserEvent& event) { apply(event); });
    offers = browser.target().pages.offer_to([this](const AttachedPage& page) { return tab_list.take_if_ours(page); });
    connection.send(browser_session, "Browser.setDownloadBehavior", in_context(id, downloads.behavior()));
    if (!is_persons_profile(browser, id)) permit_geolocation(connection, id, options.identity);
    if (!browser.capabilities().belongs_to_person && !options.identity.stealth) permit_copying(connection, id);
}

std::shared_ptr<Page> ContextParts::open_tab(const Progress& progress, const SessionHook& prepare) {
    connection.locked([&] { tab_list.require_free_place(); });
    // In a window of its own, our tab hides none of the person's and takes no keys from them.
    const bool keeps_back = browser.capabilities().belongs_to_person;
    const Json how = keeps_back ? Json{{"newWindow", true}, {"background", true}} : Json::object();
    const AttachedPage page = browser.target().pages.open(id, how, progress);
    try {
        if (prepare) prepare(page.session);
    } catch (const Error&) {
        close_target(connection, page.target_id);
        throw;
    }
    auto tab = connection.locked([&] { return tab_list.current = tab_list.add(page); });
    if (!keeps_back) tab->target().send("Page.bringToFront");
    return tab;
}

void ContextParts::apply(const BrowserEvent& event) {
    guard.apply(event);  // First, since a tab lets its new frames run.
    if (zoom) zoom->apply(event);
    tab_list.apply(event);
    prompts.apply(event);
    console_flood.apply(event);
    if (event.session != browser_session) return;
    if (event.method == "Browser.downloadWillBegin") begin_download(event);
    if (event.method == "Browser.downloadProgress" &&
        downloads.update(event.params, tab_list.notices) == Downloads::Next::Cancel) {
        connection.send(browser_session, "Browser.cancelDownload",
                        in_context(id, {{"guid", member(event.params, "guid")}}));
    }
}

void ContextParts::begin_download(const BrowserEvent& will_begin) {
    const Json& params = will_begin.params;
    const auto tab = tab_list.tab_of_frame(text_at(params, "frameId"));
    if (!tab) return;
    tab->target().locked_state().activity.apply(will_begin);
    downloads.begin(text_at(params, "guid"), filtered(filter, text_at(params, "suggestedFilename")));
    tab_list.close_if_blank(*tab, text_at(params, "frameId"));
}

}  // namespace browser_agent
