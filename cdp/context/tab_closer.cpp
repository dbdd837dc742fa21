#include "cdp/context/tab_closer.h"

#include <algorithm>

#include "base/net/url.h"

namespace browser_agent {
namespace {

constexpr Duration leaving_limit = 5s;
constexpr Duration silencing_limit = 3s;
constexpr Duration asking_timeout = 3s;
constexpr Duration closing_timeout = 500ms;

// Closes the tab, unless its page asks whether to leave.
bool asks_before_closing(Page& tab, const Progress& progress) {
    if (!tab.can_answer()) return false;
    PageTarget& target = tab.target();
    target.send("Page.close");
    target.connection().wait(progress.within(asking_timeout), [&] { return !target.locked_state().can_answer(); });
    return tab.dialog().has_value();
}

// Lets the page ask, by a load that the guard ends. So the page is still there to be silenced afterwards.
bool asks_before_leaving(Page& tab, const Progress& progress) {
    const auto place = Url::parse(tab.main_frame().url);
    if (!tab.can_answer() || !place || !is_web_scheme(place->scheme)) return false;
    PageTarget& target = tab.target();
    const Reply reply = target.send("Page.navigate", {{"url", place->origin() + TabGuard::dead_end}});
    target.connection().wait(progress.within(asking_timeout),
                             [&] { return reply.arrived() || !target.locked_state().can_answer(); });
    return target.with_state([](TargetState& state) {
        if (state.dialog && state.dialog->kind == "beforeunload") state.dialog->purpose = Dialog::Purpose::Closing;
        return state.dialog.has_value();
    });
}

void silence(ContextParts& context, const Pages& closing, const Progress& progress) {
    if (!context.guard.ends_with_tab()) return;
    const Progress limited = progress.within(silencing_limit);
    std::vector<Reply> replies;
    const auto are_answered = [&] { return std::ranges::all_of(replies, &Reply::arrived); };
    for (const auto& tab : closing) std::ranges::move(tab->target().stop_scripts(), std::back_inserter(replies));
    context.connection.wait(limited, are_answered);
    // For what the scripts began in their last moments.
    for (const auto& tab : closing) replies.push_back(tab->target().send("Page.stopLoading"));
    context.connection.wait(limited, are_answered);
}

// The browser drops the request to close a tab that gets another document just then, so it is repeated.
void close_all(Connection& connection, Pages closing, const Progress& progress) {
    const auto are_closed = [&] {
        std::erase_if(closing, [](const auto& tab) { return tab->target().locked_state().closed; });
        return closing.empty();
    };
    if (connection.locked(are_closed)) return;
    do {
        for (const auto& tab : closing) close_target(connection, tab->target().ids().target);
    } while (!connection.wait(progress.within(closing_timeout), are_closed) && !progress.expired());
}

}  // namespace

bool asks_to_stay(ContextParts& context, Page& tab, const Progress& progress) {
    return context.guard.ends_with_tab() ? asks_before_leaving(tab, progress) : asks_before_closing(tab, progress);
}

void close_tab(ContextParts& context, const std::shared_ptr<Page>& tab, const Progress& progress) {
    silence(context, {tab}, progress);
    close_all(context.connection, {tab}, progress.within(settle_limit));
}

void close_context(ContextParts& context) {
    Connection& connection = context.connection;
    const bool is_persons = context.browser.capabilities().belongs_to_person;
    TabList& list = context.tab_list;
    if (!is_persons) connection.locked([&] { list.kept.clear(); });
    const auto tabs_where_kept_is = [&](bool is_kept) {
        Pages tabs = connection.locked([&] { return list.tabs; });
        std::erase_if(tabs, [&](const auto& tab) { return list.kept.contains(tab->target().ids().target) != is_kept; });
        return tabs;
    };
    silence(context, tabs_where_kept_is(false), Progress(silencing_limit));
    context.offers.reset();

    const bool may_download = connection.locked([&] { return context.downloads.last_began() != Clock::time_point(); });
    // The connection may be closed next, with what it has not sent. And until then a page can begin another file.
    const Progress progress(is_persons || may_download ? leaving_limit : 0s);
    std::vector<Reply> replies;
    for (const auto& tab : tabs_where_kept_is(true)) {
        replies.push_back(
            connection.send(browser_session, "Target.detachFromTarget", {{"sessionId", tab->target().ids().session}}));
    }
    if (!context.id.empty() && list.kept.empty()) {
        replies.push_back(
            connection.send(browser_session, "Target.disposeBrowserContext", {{"browserContextId", context.id}}));
    } else {
        close_all(connection, tabs_where_kept_is(false), progress);
    }
    connection.wait(progress, [&] { return std::ranges::all_of(replies, &Reply::arrived) && list.tabs.empty(); });
}

}  // namespace browser_agent
