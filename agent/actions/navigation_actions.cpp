#include "agent/actions/scene.h"
#include "agent/actions/table.h"
#include "agent/actions/web_address.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr Duration closing_patience = 1s;

// Sends a command that leaves the current page, whatever state that is in. Null if the page asks whether to leave.
Json leave_page(Scene& scene, std::string_view method, const Json& params) {
    const auto tab = scene.tab();
    tab->answer_dialog(false, "", scene.progress);
    scene.begin_change();
    tab->abandon_if_frozen(scene.progress);
    scene.outcome.sent_input = true;
    return tab->navigate(method, params, scene.progress);
}

void require_loaded(Scene& scene) {
    scene.settle();
    scene.tab()->with_state([](const TabState& state) {
        if (!state.frames.main().failed) return;
        throw Error(Code::NavigationFailed, "The page could not be loaded: {}", state.activity.failure());
    });
}

std::string navigate(Scene& scene, const Json& fields) {
    const std::string url = web_address(text_at(fields, "url"));
    if (!scene.means.options.domain_rules.allows_document(url))
        throw Error(Code::DomainBlocked, "That address is outside the allowed sites.");
    if (flag_at(fields, "newTab")) scene.context.open_tab(scene.progress);
    const auto refusals = [tab = scene.tab()] {
        return tab->with_state([](const TabState& state) { return state.refusals; });
    };
    const int earlier_refusals = refusals();
    const Json answer = leave_page(scene, "Page.navigate", {{"url", url}});
    const std::string failure = text_at(answer, "errorText");
    if (failure.empty() || flag_at(answer, "isDownload")) return "";
    scene.outcome.sent_input = false;
    if (refusals() > earlier_refusals)
        throw Error(Code::DomainBlocked, "That address redirects outside the allowed sites.");
    throw Error(Code::NavigationFailed, "The page could not be loaded: {}", failure);
}

std::string go_through_history(Scene& scene, int step) {
    const auto tab = scene.tab();
    const Json history =
        tab->connection().call(tab->identity().session, "Page.getNavigationHistory", Json::object(), scene.progress);
    const Json& entries = member(history, "entries");
    const int position = integer_at(history, "currentIndex") + step;
    // Each tab begins on a blank page, which is of no use to go back to.
    if (position < 0 || position >= std::ssize(entries) ||
        (position == 0 && text_at(entries[0], "url") == "about:blank")) {
        throw Error(Code::NavigationFailed, "This tab has no {} page.", step < 0 ? "earlier" : "later");
    }
    leave_page(scene, "Page.navigateToHistoryEntry", {{"entryId", member(entries[position], "id")}});
    require_loaded(scene);
    return "";
}

std::string back(Scene& scene, const Json& /*fields*/) {
    return go_through_history(scene, -1);
}

std::string forward(Scene& scene, const Json& /*fields*/) {
    return go_through_history(scene, 1);
}

std::string reload(Scene& scene, const Json& /*fields*/) {
    leave_page(scene, "Page.reload", Json::object());
    require_loaded(scene);
    return "";
}

std::string switch_tab(Scene& scene, const Json& fields) {
    scene.context.switch_to(scene.context.tab(integer_at(fields, "tab")));
    return "";
}

// Lets the page ask whether to leave, as it could ask a person. Returns whether it did.
bool asks_before_closing(Scene& scene, Tab& tab) {
    if (!tab.with_state([](const TabState& state) { return state.can_answer(); })) return false;
    tab.send("Page.close");
    tab.connection().wait(scene.progress.within(closing_patience), [&] { return !tab.locked_state().can_answer(); });
    return tab.dialog().has_value();
}

std::string close_tab(Scene& scene, const Json& fields) {
    const auto tab = fields.contains("tab") ? scene.context.tab(integer_at(fields, "tab")) : scene.tab();
    if (asks_before_closing(scene, *tab)) return "The tab is still open.";
    if (!tab->with_state([](const TabState& state) { return state.closed; })) scene.context.close(tab, scene.progress);
    return "";
}

std::string dialog(Scene& scene, const Json& fields) {
    const auto tab = scene.tab();
    const auto open = tab->dialog();
    if (!open)
        throw Error(Code::NotFound, "No browser dialog is open. One that is part of the page has its own buttons.");
    const bool accept = flag_at(fields, "accept");
    scene.begin_change();
    scene.outcome.sent_input = true;
    tab->answer_dialog(accept, text_at(fields, "text", open->default_text), scene.progress);
    scene.settle();
    scene.outcome.moved_on = tab->dialog().has_value();
    return fmt::format("{} the dialog.{}", accept ? "Accepted" : "Dismissed",
                       scene.outcome.moved_on ? " Another one opened." : "");
}

}  // namespace

std::vector<ActionSpec> navigation_actions() {
    using enum FieldType;
    constexpr Effect effect = Effect::ChangesAround;
    return {{"navigate", "", {{"url", Text, true}, {"newTab", Flag}}, effect, navigate},
            {"back", "", {}, effect, back},
            {"forward", "", {}, effect, forward},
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
