#include "cdp/context.h"

#include <algorithm>

#include "base/net/url.h"
#include "cdp/context/prompts.h"
#include "cdp/context/running_tab.h"
#include "cdp/context/tab_closer.h"

namespace browser_agent {
namespace {

Json all_targets(Connection& connection, const Progress& progress) {
    return member(connection.call(browser_session, "Target.getTargets", Json::object(), progress), "targetInfos");
}

std::shared_ptr<Page> tab_of(const ContextParts& context, const Json& target) {
    return context.connection.locked([&] { return context.tab_list.find(text_at(target, "targetId")); });
}

}  // namespace

Context::Context(Browser& browser, const Options& options, const std::filesystem::path& download_folder,
                 TextFilter filter, const Progress& progress)
    : browser_(browser), parts_(std::make_unique<ContextParts>(browser, options, download_folder, filter, progress)) {}

Context::~Context() {
    // Also when the browser is gone, and its tabs with it.
    const Cleanup at_end =
        on_release([this] { parts_->connection.locked([&] { parts_->downloads.discard_unfinished(); }); });
    try {
        close_context(*parts_);
    } catch (const Error&) {
        return;
    }
}

std::shared_ptr<Page> Context::current(const Progress& progress) {
    auto tab = current_if_any();
    if (!tab) tab = open_tab(progress);
    if (parts_->zoom) parts_->zoom->make_up_for(*tab, progress);
    return tab;
}

std::shared_ptr<Page> Context::current_if_any() const {
    return parts_->connection.locked([&] { return parts_->tab_list.current; });
}

Pages Context::tabs() const {
    return parts_->connection.locked([&] { return parts_->tab_list.tabs; });
}

std::shared_ptr<Page> Context::tab(int number) const {
    for (auto& tab : tabs()) {
        if (tab->number() == number) return tab;
    }
    throw Error(Code::NotFound, "There is no tab {}.", number);
}

std::map<int, std::string> Context::titles(const Progress& progress) const {
    std::map<int, std::string> titles;
    for (const Json& target : all_targets(parts_->connection, progress)) {
        if (const auto tab = tab_of(*parts_, target))
            titles[tab->number()] = filtered(parts_->filter, text_at(target, "title"));
    }
    return titles;
}

std::shared_ptr<Page> Context::open_tab(const Progress& progress) {
    return parts_->open_tab(progress);
}

void Context::switch_to(const std::shared_ptr<Page>& tab) {
    tab->target().with_state([&](const TargetState& state) {
        if (!state.closed) parts_->tab_list.current = tab;
    });
    tab->target().send("Page.bringToFront");
}

void Context::close(const std::shared_ptr<Page>& tab, const Progress& progress) {
    close_tab(*parts_, tab, progress);
}

bool Context::close_unless_it_asks(const std::shared_ptr<Page>& tab, const Progress& progress) {
    const auto is_kept = [&] { return parts_->tab_list.kept.contains(tab->target().ids().target); };
    if (approval_page_of(browser_) != nullptr && parts_->connection.locked(is_kept))
        throw Error(Code::NotPermitted, "That tab is the person's, or is marked for them, so it stays open.");
    if (asks_to_stay(*parts_, *tab, progress)) return false;
    close(tab, progress);
    return true;
}

void Context::answer_dialog(const std::shared_ptr<Page>& tab, bool accept, const std::string& text,
                            const Progress& progress) {
    const auto dialog = tab->dialog();
    tab->answer_dialog(accept, text, progress);
    if (accept && dialog && dialog->purpose == Dialog::Purpose::Closing) close(tab, progress);
}

void Context::set_navigation_limit(Duration limit) {
    parts_->connection.locked([&] {
        parts_->tab_list.navigation_limit = limit;
        for (const auto& tab : parts_->tab_list.tabs) tab->target().locked_state().activity.set_navigation_limit(limit);
    });
}

void Context::answer_prompts(const PrivateValues& private_values, const Progress& progress) {
    answer_pending_prompts(*parts_, private_values, progress);
}

std::vector<Notice> Context::take_notices() {
    return parts_->connection.locked([&] { return parts_->tab_list.notices.take(); });
}

DownloadRecord Context::downloads() const {
    return parts_->connection.locked([&] { return parts_->downloads.record(); });
}

std::optional<Error> Context::take_login_refusal() {
    const auto tab = current_if_any();
    return tab ? browser_.target().authenticator.take_refusal(tab->target().ids().target) : std::nullopt;
}

Cleanup Context::block_local_addresses(const Progress& progress) {
    return parts_->guard.block_local_addresses(progress);
}

bool Context::shows_local_page() const {
    return std::ranges::any_of(
        tabs(), [](const auto& tab) { return is_local(Url::parse(tab->main_frame().url).value_or(Url()).host); });
}

void Context::require_allowed(const std::string& url) const {
    if (!parts_->guard.rules().allows_document(url))
        throw Error(Code::DomainBlocked, "That address {}.", parts_->guard.why_refused(url));
}

std::vector<PersonsTab> Context::persons_tabs(const Progress& progress) const {
    std::vector<PersonsTab> theirs;
    if (!browser_.capabilities().belongs_to_person) return theirs;
    for (const Json& target : all_targets(parts_->connection, progress)) {
        if (text_at(target, "type") != "page" || target.contains("subtype") || tab_of(*parts_, target)) continue;
        theirs.push_back({text_at(target, "targetId"), filtered(parts_->filter, text_at(target, "title")),
                          filtered(parts_->filter, without_password(text_at(target, "url")))});
    }
    return theirs;
}

std::shared_ptr<Page> Context::claim(const std::string& id, const Progress& progress) {
    const auto theirs = persons_tabs(progress);
    const auto listed = std::ranges::find(theirs, id, &PersonsTab::id);
    if (listed == theirs.end()) throw Error(Code::NotFound, "The person has no such tab.");
    if (!is_web_scheme(scheme_of(listed->url)) && listed->url != "about:blank")
        throw Error(Code::NotPermitted, "Only a tab that shows a web page can be claimed.");
    if (!parts_->guard.rules().allows_document(listed->url))
        throw Error(Code::DomainBlocked, "That tab is outside the allowed sites.");
    if (ApprovalPage* page = approval_page_of(browser_)) page->require_tab(id, progress);
    return adopt_running_tab(*parts_, id, progress);
}

void Context::keep_open(const Page& tab) {
    const std::string& id = tab.target().ids().target;
    // The browser ends a context apart when we leave. A claimed tab is in the person's own, and is kept already.
    const bool ends_with_us = browser_.capabilities().belongs_to_person && !parts_->id.empty();
    parts_->connection.locked([&] {
        if (ends_with_us && !parts_->tab_list.kept.contains(id))
            throw Error(Code::NotPermitted,
                        "That tab has the login of storageState, so it closes with the connection.");
        parts_->tab_list.kept.insert(id);
    });
    // The extension closes an agent's tabs by itself if the agent is stopped or dies.
    if (approval_page_of(browser_) != nullptr)
        parts_->connection.send(browser_session, "Extension.keepOpen", {{"targetId", id}});
}

void Context::set_load_approver(LoadApprover approver) {
    parts_->guard.set_load_approver(std::move(approver));
}

void Context::review_held_loads() {
    parts_->guard.review_held_loads();
}

}  // namespace browser_agent
