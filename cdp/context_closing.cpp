// The part of Context that closes its tabs. A tab guard ends with the tab's session, and the browser then sends every
// request that has not been refused yet. So a guarded page is silenced before it goes.
#include <algorithm>

#include "base/url.h"
#include "cdp/context.h"

namespace browser_agent {
namespace {

constexpr Duration leaving_limit = 5s;
constexpr Duration silencing_limit = 3s;
constexpr Duration asking_patience = 3s;
constexpr Duration closing_patience = 500ms;

// Closes the tab, unless its page asks whether to leave.
bool asks_before_closing(Tab& tab, const Progress& progress) {
    if (!tab.can_answer()) return false;
    tab.send("Page.close");
    tab.connection().wait(progress.within(asking_patience), [&] { return !tab.locked_state().can_answer(); });
    return tab.dialog().has_value();
}

// Lets the page ask, by a load that the guard ends. So the page is still there to be silenced afterwards.
bool asks_before_leaving(Tab& tab, const Progress& progress) {
    const auto place = Url::parse(tab.main_frame().url);
    if (!tab.can_answer() || !place || !is_web_scheme(place->scheme)) return false;
    const Reply reply = tab.send("Page.navigate", {{"url", place->origin() + TabGuard::dead_end}});
    tab.connection().wait(progress.within(asking_patience),
                          [&] { return reply.arrived() || !tab.locked_state().can_answer(); });
    return tab.with_state([](TabState& state) {
        if (state.dialog && state.dialog->kind == "beforeunload") state.dialog->purpose = Dialog::Purpose::Closing;
        return state.dialog.has_value();
    });
}

}  // namespace

bool Context::close_unless_it_asks(const std::shared_ptr<Tab>& tab, const Progress& progress) {
    if (guards_tabs() ? asks_before_leaving(*tab, progress) : asks_before_closing(*tab, progress)) return false;
    close(tab, progress);
    return true;
}

void Context::answer_dialog(const std::shared_ptr<Tab>& tab, bool accept, const std::string& text,
                            const Progress& progress) {
    const auto dialog = tab->dialog();
    tab->answer_dialog(accept, text, progress);
    if (accept && dialog && dialog->purpose == Dialog::Purpose::Closing) close(tab, progress);
}

void Context::close(const std::shared_ptr<Tab>& tab, const Progress& progress) {
    silence({tab}, progress);
    close_all({tab}, progress.within(settle_limit));
}

void Context::leave() {
    if (!browser_.is_attached()) kept_.clear();
    silence(tabs_not_kept(), Progress(silencing_limit));
    offers_.reset();

    const bool may_download = connection_.locked([&] { return state_.downloads.last_began() != Clock::time_point(); });
    // The connection may be closed next, with what it has not sent. And until then a page can begin another file.
    const Progress progress(browser_.is_attached() || may_download ? leaving_limit : 0s);
    std::vector<Reply> replies;
    for (const auto& tab : tabs()) {
        if (!kept_.contains(tab->identity().target_id)) continue;
        replies.push_back(
            connection_.send(browser_session, "Target.detachFromTarget", {{"sessionId", tab->identity().session}}));
    }
    if (!id_.empty() && kept_.empty()) {
        replies.push_back(
            connection_.send(browser_session, "Target.disposeBrowserContext", {{"browserContextId", id_}}));
    } else {
        close_all(tabs_not_kept(), progress);
    }
    connection_.wait(progress, [&] { return std::ranges::all_of(replies, &Reply::arrived) && state_.tabs.empty(); });
}

bool Context::guards_tabs() {
    return connection_.locked([&] { return tab_guard_ && tab_guard_->refuses_some(); });
}

Context::Tabs Context::tabs_not_kept() {
    Tabs closing = tabs();
    std::erase_if(closing, [&](const auto& tab) { return kept_.contains(tab->identity().target_id); });
    return closing;
}

void Context::silence(const Tabs& closing, const Progress& progress) {
    if (!guards_tabs()) return;
    const Progress limited = progress.within(silencing_limit);
    std::vector<Reply> replies;
    const auto are_answered = [&] { return std::ranges::all_of(replies, &Reply::arrived); };
    for (const auto& tab : closing) std::ranges::move(tab->stop_scripts(), std::back_inserter(replies));
    connection_.wait(limited, are_answered);
    // For what the scripts began in their last moments.
    for (const auto& tab : closing) replies.push_back(tab->send("Page.stopLoading"));
    connection_.wait(limited, are_answered);
}

// The browser drops the request to close a tab that gets another document just then, so it is repeated.
void Context::close_all(Tabs closing, const Progress& progress) {
    const auto are_closed = [&] {
        std::erase_if(closing, [](const auto& tab) { return tab->locked_state().closed; });
        return closing.empty();
    };
    if (connection_.locked(are_closed)) return;
    do {
        for (const auto& tab : closing)
            connection_.send(browser_session, "Target.closeTarget", {{"targetId", tab->identity().target_id}});
    } while (!connection_.wait(progress.within(closing_patience), are_closed) && !progress.expired());
}

}  // namespace browser_agent
