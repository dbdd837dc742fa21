// The part of Context that concerns the person whose browser it is: their tabs, and their say on what is loaded.
#include <algorithm>

#include "base/error.h"
#include "base/url.h"
#include "cdp/context.h"

namespace browser_agent {
namespace {

constexpr Duration claim_patience = 15s;

// The browser reports only frames that are new, so those that were there are told to the tab in the same words.
void add_frames(FrameTree& frames, const Json& tree, const std::string& session) {
    const Json& frame = member(tree, "frame");
    const Json told{{"frameId", text_at(frame, "id")},
                    {"parentFrameId", text_at(frame, "parentId")},
                    {"url", text_at(frame, "url") + text_at(frame, "urlFragment")}};
    frames.apply({session, "Page.frameAttached", told});
    frames.apply({session, "Page.navigatedWithinDocument", told});
    for (const Json& child : member(tree, "childFrames")) add_frames(frames, child, session);
}

// Each frame of another site has a session of its own, which may have further ones.
void add_frames_of_other_sites(Tab& tab, const Progress& progress) {
    for (std::set<std::string> asked;;) {
        const auto frames = tab.frames();
        const auto next =
            std::ranges::find_if(frames, [&](const Frame& frame) { return !asked.contains(frame.session); });
        if (next == frames.end()) return;
        asked.insert(next->session);
        try {
            const Json answer = tab.await(tab.connection().send(next->session, "Page.getFrameTree"), progress);
            tab.with_state(
                [&](TabState& state) { add_frames(state.frames, member(answer, "frameTree"), next->session); });
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);
        }
    }
}

Json page_targets(Connection& connection, const Progress& progress) {
    Json targets =
        member(connection.call(browser_session, "Target.getTargets", Json::object(), progress), "targetInfos");
    Json pages = Json::array();
    for (Json& target : targets) {
        if (text_at(target, "type") == "page" && !target.contains("subtype")) pages.push_back(std::move(target));
    }
    return pages;
}

}  // namespace

std::vector<PersonsTab> Context::persons_tabs(const Progress& progress) {
    std::vector<PersonsTab> theirs;
    if (!browser_.is_attached()) return theirs;
    const Json targets = page_targets(connection_, progress);
    const auto ours = tabs();
    for (const Json& target : targets) {
        const std::string target_id = text_at(target, "targetId");
        if (std::ranges::any_of(ours, [&](const auto& own) { return own->identity().target_id == target_id; }))
            continue;
        theirs.push_back({target_id, filtered(filter_, text_at(target, "title")),
                          filtered(filter_, without_password(text_at(target, "url")))});
    }
    return theirs;
}

std::shared_ptr<Tab> Context::claim(const std::string& target_id, const Progress& progress) {
    const auto theirs = persons_tabs(progress);
    const auto listed = std::ranges::find(theirs, target_id, &PersonsTab::target_id);
    if (listed == theirs.end()) throw Error(Code::NotFound, "The person has no such tab.");
    if (!is_web_scheme(scheme_of(listed->url)) && listed->url != "about:blank") {
        throw Error(Code::NotPermitted, "Only a tab that shows a web page can be claimed.");
    }
    if (!rules_.allows_document(listed->url))
        throw Error(Code::DomainBlocked, "That tab is outside the allowed sites.");
    require_room();

    // This also wakes a tab that the browser has put to sleep.
    connection_.send(browser_session, "Target.activateTarget", {{"targetId", target_id}});
    AttachedPage page = browser_.pages().attach(target_id, progress);
    page.opener_id.clear();
    const Reply tree = connection_.send(page.session, "Page.getFrameTree");
    if (!connection_.wait(progress.within(claim_patience), [&] { return tree.arrived(); })) {
        connection_.send(browser_session, "Target.detachFromTarget", {{"sessionId", page.session}});
        throw Error(Code::Timeout, "That tab does not answer. It may be showing a dialog.");
    }
    const Json frames = member(tree.take(), "frameTree");
    auto claimed = connection_.locked([&] {
        state_.current = add_tab(page);
        add_frames(state_.current->locked_state().frames, frames, page.session);
        state_.current->locked_state().was_shown = true;
        return state_.current;
    });
    keep_open(*claimed);
    add_frames_of_other_sites(*claimed, progress);
    return claimed;
}

void Context::set_load_approver(LoadApprover approver) {
    const auto on_refusal = [this](const Json& paused) { note_refusal(paused, Code::ApprovalDenied); };
    connection_.locked([&] { tab_guard_.value().set_load_approver(std::move(approver), on_refusal); });
}

void Context::review_held_loads() {
    connection_.locked([&] { tab_guard_.value().review_held_requests(); });
}

}  // namespace browser_agent
