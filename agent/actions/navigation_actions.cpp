#include "agent/actions/scene.h"
#include "agent/actions/table.h"
#include "agent/actions/web_address.h"
#include "cdp/navigation.h"

namespace browser_agent {
namespace {

// A load that fails to begin has changed nothing.
void leave(Scene& scene, const std::function<void(Tab&)>& begin_load) {
    scene.begin_change();
    const int document = scene.tab()->main_frame().document;
    begin_load(*scene.tab());
    scene.outcome.sent_input = true;
    scene.settle();
    if (scene.tab()->main_frame().document != document) require_loaded(*scene.tab());
}

std::string navigate(Scene& scene, const Json& fields) {
    const std::string url = web_address(text_at(fields, "url"));
    if (!scene.resources.options.domain_rules.allows_document(url)) {
        throw Error(Code::DomainBlocked, "That address is outside the allowed sites.");
    }
    if (flag_at(fields, "newTab")) scene.context.open_tab(scene.progress);
    leave(scene, [&](Tab& tab) { load_url(tab, url, scene.progress); });
    return "";
}

template <int Step>
std::string go(Scene& scene, const Json& /*fields*/) {
    leave(scene, [&](Tab& tab) { go_through_history(tab, Step, scene.progress); });
    return "";
}

std::string reload(Scene& scene, const Json& /*fields*/) {
    leave(scene, [&](Tab& tab) { reload_page(tab, scene.progress); });
    return "";
}

std::string switch_tab(Scene& scene, const Json& fields) {
    scene.context.switch_to(scene.context.tab(integer_at(fields, "tab")));
    return "";
}

std::string close_tab(Scene& scene, const Json& fields) {
    const auto tab = fields.contains("tab") ? scene.context.tab(integer_at(fields, "tab")) : scene.tab();
    return scene.context.close_unless_it_asks(tab, scene.progress) ? "" : "The tab is still open.";
}

std::string dialog(Scene& scene, const Json& fields) {
    const auto tab = scene.tab();
    const auto open = tab->dialog();
    if (!open)
        throw Error(Code::NotFound, "No browser dialog is open. One that is part of the page has its own buttons.");
    const bool accept = flag_at(fields, "accept");
    scene.begin_change();
    scene.outcome.sent_input = true;
    scene.context.answer_dialog(tab, accept, text_at(fields, "text", open->default_text), scene.progress);
    scene.settle();
    scene.outcome.moved_on = tab->dialog().has_value();
    return fmt::format("{} the dialog.{}", accept ? "Accepted" : "Dismissed",
                       scene.outcome.moved_on ? " Another one opened." : "");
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
