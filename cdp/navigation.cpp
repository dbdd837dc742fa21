#include "cdp/navigation.h"

#include "base/error.h"

namespace browser_agent {
namespace {

Json leave_page(Tab& tab, std::string_view method, const Json& params, const Progress& progress) {
    tab.dismiss_dialogs(progress);
    tab.abandon_if_frozen(progress);
    return tab.navigate(method, params, progress);
}

Error load_failure(const std::string& reason) {
    return {Code::NavigationFailed, "The page could not be loaded: {}", reason};
}

Json history_of(const Tab& tab, const Progress& progress) {
    return tab.connection().call(tab.identity().session, "Page.getNavigationHistory", Json::object(), progress);
}

bool would_post_again(Tab& tab, const Progress& progress) {
    if (const auto known = tab.with_state([](const TabState& state) { return state.posted.would_post_again(); }))
        return *known;
    // The history does not tell the method, so any page that a form may have led to counts.
    const Json history = history_of(tab, progress);
    const std::string how = text_at(member(history, "entries")[integer_at(history, "currentIndex")], "transitionType");
    return how == "form_submit" || how == "reload";
}

}  // namespace

std::string load_url(Tab& tab, const std::string& url, const Progress& progress) {
    const auto refusals = [&] { return tab.with_state([](const TabState& state) { return state.refusals; }); };
    const int earlier_refusals = refusals();
    const Json answer = leave_page(tab, "Page.navigate", {{"url", url}}, progress);
    const std::string failure = text_at(answer, "errorText");
    if (failure.empty() || flag_at(answer, "isDownload")) return text_at(answer, "loaderId");
    if (refusals() == earlier_refusals) throw load_failure(failure);
    throw Error(Code::DomainBlocked, "That address redirects outside the allowed sites.");
}

void reload_page(Tab& tab, const Progress& progress) {
    leave_page(tab, "Page.reload", Json::object(), progress);
}

void go_through_history(Tab& tab, int step, const Progress& progress) {
    const Json history = history_of(tab, progress);
    const Json& entries = member(history, "entries");
    const int position = integer_at(history, "currentIndex") + step;
    // Each tab begins on a blank page, which is of no use to go back to.
    if (position < 0 || position >= std::ssize(entries) ||
        (position == 0 && text_at(entries[0], "url") == "about:blank")) {
        throw Error(Code::NavigationFailed, "This tab has no {} page.", step < 0 ? "earlier" : "later");
    }
    leave_page(tab, "Page.navigateToHistoryEntry", {{"entryId", member(entries[position], "id")}}, progress);
}

bool ask_before_posting_again(Tab& tab, const Progress& progress) {
    if (!would_post_again(tab, progress)) return false;
    tab.dismiss_dialogs(progress);
    tab.abandon_if_frozen(progress);
    tab.with_state([](TabState& state) {
        state.dialog = {.kind = "confirm",
                        .message =
                            "Loading this page again sends its form again, which can repeat an order or a "
                            "payment. Send it again?",
                        .purpose = Dialog::Purpose::Resubmission};
    });
    return true;
}

bool lacks_posted_page(Tab& tab) {
    return tab.with_state([](const TabState& state) {
        return state.frames.main().failed && state.activity.failure() == "net::ERR_CACHE_MISS";
    });
}

void require_loaded(Tab& tab) {
    tab.with_state([](const TabState& state) {
        if (state.frames.main().failed) throw load_failure(state.activity.failure());
    });
}

}  // namespace browser_agent
