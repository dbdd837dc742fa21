#include "agent/actions/action_scope.h"
#include "agent/actions/table.h"
#include "agent/actions/web_address.h"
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

std::string navigate(ActionScope& scope, const Json& fields) {
    const std::string url = with_login_filled(web_address(text_at(fields, "url")), scope.resources.secrets);
    scope.context.require_allowed(url);
    if (flag_at(fields, "newTab")) scope.context.open_tab(scope.progress);
    for (int tries = 0; tries < most_tries_to_leave; ++tries) {
        leave(scope, [&](Page& tab) { tab.load(url, scope.progress); });
        if (!scope.tab()->was_load_undone()) return "";
    }
    throw undone_by_page();
}

template <int Step>
std::string go(ActionScope& scope, const Json& /*fields*/) {
    leave(scope, [&](Page& tab) { tab.go_through_history(Step, scope.progress); });
    // Not tried again, since the page's load may have changed the history.
    if (scope.tab()->was_load_undone()) throw undone_by_page();
    return "";
}

std::string reload(ActionScope& scope, const Json& /*fields*/) {
    if (scope.tab()->ask_before_posting_again(scope.progress)) {
        scope.outcome.moved_on = true;
        return "Not reloaded yet: the page is the answer to a form.";
    }
    leave(scope, [&](Page& tab) { tab.reload(scope.progress); });
    return "";
}

std::string switch_tab(ActionScope& scope, const Json& fields) {
    scope.context.switch_to(scope.context.tab(integer_at(fields, "tab")));
    return "";
}

std::string close_tab(ActionScope& scope, const Json& fields) {
    const auto tab = fields.contains("tab") ? scope.context.tab(integer_at(fields, "tab")) : scope.tab();
    return scope.context.close_unless_it_asks(tab, scope.progress) ? "" : "The tab is still open.";
}

std::string dialog(ActionScope& scope, const Json& fields) {
    const auto tab = scope.tab();
    const auto open = tab->dialog();
    if (!open)
        throw Error(Code::NotFound, "No browser dialog is open. One that is part of the page has its own buttons.");
    const bool accept = flag_at(fields, "accept");
    scope.begin_change();
    scope.outcome.sent_input = true;
    scope.context.answer_dialog(tab, accept, text_at(fields, "text", open->default_text), scope.progress);
    scope.settle();
    scope.outcome.moved_on = tab->dialog().has_value();
    return fmt::format("{} the dialog.{}", accept ? "Accepted" : "Dismissed",
                       scope.outcome.moved_on ? " Another one opened." : "");
}

}  // namespace

std::vector<ActionSpec> navigation_actions() {
    using enum FieldType;
    constexpr Effect effect = Effect::ChangesBrowser;
    return {{"navigate", "", {{"url", Text, true}, {"newTab", Flag}}, effect, navigate},
            {"back", "", {}, effect, go<-1>},
            {"forward", "", {}, effect, go<1>},
            {"reload", "", {}, effect, reload},
            {"switch_tab", "", {{"tab", Integer, true}}, Effect::Looks, switch_tab},
            {"close_tab", "", {{"tab", Integer}}, effect, close_tab},
            {"dialog",
             "answers the browser's confirm or prompt",
             {{"accept", Flag, true}, {"text", Text}},
             effect,
             dialog}};
}

}  // namespace browser_agent
