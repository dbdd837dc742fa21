#include "agent/actions/handlers/navigation.h"

#include "agent/actions/action_scope.h"
#include "agent/actions/handlers/rows.h"
#include "agent/task/web_address.h"
#include "cdp/page.h"
#include "credentials/address_logins.h"

namespace browser_agent {
namespace {

// A page that reloads itself without pause wins about one race in five.
constexpr int most_tries_to_leave = 8;

// A load that fails to begin has changed nothing.
void leave(ActionScope& scope, const std::function<void(Page&)>& begin_load) {
    scope.begin_change();
    const int document = scope.tab()->main_frame().document;
    begin_load(*scope.tab());
    scope.outcome.sent_input = true;
    scope.settle();
    if (scope.tab()->main_frame().document == document) return;
    if (scope.tab()->lacks_posted_page() && scope.tab()->ask_before_posting_again(scope.progress)) return;
    scope.tab()->require_loaded();
}

Error undone_by_page() {
    return {Code::NavigationFailed, "The page that was being left began a load of its own, which replaced this one."};
}

}  // namespace

void NavigateAction::run(ActionScope& scope) const {
    const std::string address = with_login_filled(web_address(url), scope.resources.secrets);
    scope.context.require_allowed(address);
    if (new_tab == true) scope.context.open_tab(scope.progress);
    for (int tries = 0; tries < most_tries_to_leave; ++tries) {
        leave(scope, [&](Page& tab) { tab.load(address, scope.progress); });
        if (!scope.tab()->was_load_undone()) return;
    }
    throw undone_by_page();
}

template <int Step>
void HistoryAction<Step>::run(ActionScope& scope) {
    leave(scope, [&](Page& tab) { tab.go_through_history(Step, scope.progress); });
    // Not tried again, since the page's load may have changed the history.
    if (scope.tab()->was_load_undone()) throw undone_by_page();
}

ReloadAction::Result ReloadAction::run(ActionScope& scope) {
    const bool asks_first = scope.tab()->ask_before_posting_again(scope.progress);
    if (!asks_first) leave(scope, [&](Page& tab) { tab.reload(scope.progress); });
    scope.outcome.ends_list = asks_first;
    return {asks_first};
}

Summary ReloadAction::describe(const Result& result) {
    return {.news = result.asks_first ? "Not reloaded yet: the page is the answer to a form." : ""};
}

void SwitchTabAction::run(ActionScope& scope) const {
    scope.context.switch_to(scope.context.tab(tab));
}

CloseTabAction::Result CloseTabAction::run(ActionScope& scope) const {
    return {scope.context.close_unless_it_asks(tab ? scope.context.tab(*tab) : scope.tab(), scope.progress)};
}

Summary CloseTabAction::describe(const Result& result) {
    return {.news = result.is_closed ? "" : "The tab is still open."};
}

DialogAction::Result DialogAction::run(ActionScope& scope) const {
    const auto tab = scope.tab();
    const auto open = tab->dialog();
    if (!open)
        throw Error(Code::NotFound, "No browser dialog is open. One that is part of the page has its own buttons.");
    scope.commit_change();
    scope.context.answer_dialog(tab, accept, text.value_or(open->default_text), scope.progress);
    scope.settle();
    scope.outcome.ends_list = tab->dialog().has_value();
    return {scope.outcome.ends_list};
}

Summary DialogAction::describe(const Result& result) const {
    return {.news = fmt::format("{} the dialog.{}", accept ? "Accepted" : "Dismissed",
                                result.another_opened ? " Another one opened." : "")};
}

std::vector<ActionSpec> navigation_actions() {
    constexpr Effect effect = Effect::ChangesBrowser;
    return {row<NavigateAction>("", effect, {.tool_summary = "Opens a URL, and a connection if there is none"}),
            row<BackAction>("", effect, {.tool_summary = "Goes back", .in_flows = FlowRole::Retraces}),
            row<ForwardAction>("", effect, {.tool_summary = "Goes forward"}),
            row<ReloadAction>("", effect, {.tool_summary = "Reloads the page", .in_flows = FlowRole::Retraces}),
            row<SwitchTabAction>("", Effect::Looks,
                                 {.tool_summary = "Makes a tab the current one", .in_flows = FlowRole::Prepares}),
            row<CloseTabAction>("", effect, {.tool_summary = "Closes a tab, or else the current one"}),
            row<DialogAction>("answers the browser's confirm or prompt", effect)};
}

}  // namespace browser_agent
