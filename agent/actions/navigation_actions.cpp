#include "agent/actions/action_scope.h"
#include "agent/actions/table.h"
#include "agent/actions/web_address.h"
#include "cdp/navigation.h"

namespace browser_agent {
namespace {

// A load that fails to begin has changed nothing.
void leave(ActionScope& scope, const std::function<void(Tab&)>& begin_load) {
    scope.begin_change();
    const int document = scope.tab()->main_frame().document;
    begin_load(*scope.tab());
    scope.outcome.sent_input = true;
    scope.settle();
    if (scope.tab()->main_frame().document != document) require_loaded(*scope.tab());
}

std::string navigate(ActionScope& scope, const Json& fields) {
    const std::string url = web_address(text_at(fields, "url"));
    if (!scope.resources.options.domain_rules.allows_document(url)) {
        throw Error(Code::DomainBlocked, "That address is outside the allowed sites.");
    }
    if (flag_at(fields, "newTab")) scope.context.open_tab(scope.progress);
    leave(scope, [&](Tab& tab) { load_url(tab, url, scope.progress); });
    return "";
}

template <int Step>
std::string go(ActionScope& scope, const Json& /*fields*/) {
    leave(scope, [&](Tab& tab) { go_through_history(tab, Step, scope.progress); });
    return "";
}

std::string reload(ActionScope& scope, const Json& /*fields*/) {
    leave(scope, [&](Tab& tab) { reload_page(tab, scope.progress); });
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
