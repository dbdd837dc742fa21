#include "cdp/context/running_tab.h"

#include <algorithm>

#include "base/error.h"

namespace browser_agent {
namespace {

constexpr Duration claim_timeout = 15s;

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
void add_frames_of_other_sites(Page& tab, const Progress& progress) {
    for (std::set<std::string> asked;;) {
        const auto frames = tab.frames();
        const auto next =
            std::ranges::find_if(frames, [&](const Frame& frame) { return !asked.contains(frame.remote->session); });
        if (next == frames.end()) return;
        const std::string& session = next->remote->session;
        asked.insert(session);
        try {
            const Json answer =
                tab.target().await(tab.target().connection().send(session, "Page.getFrameTree"), progress);
            tab.target().with_state(
                [&](TargetState& state) { add_frames(state.frames, member(answer, "frameTree"), session); });
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);
        }
    }
}

}  // namespace

std::shared_ptr<Page> adopt_running_tab(ContextParts& context, const std::string& target_id, const Progress& progress) {
    Connection& connection = context.connection;
    TabList& list = context.tab_list;
    connection.locked([&] { list.require_free_place(); });
    // This also wakes a tab that the browser has put to sleep.
    connection.send(browser_session, "Target.activateTarget", {{"targetId", target_id}});
    AttachedPage page = context.browser.target().pages.attach(target_id, progress);
    page.opener_id.clear();
    const Reply tree = connection.send(page.session, "Page.getFrameTree");
    if (!connection.wait(progress.within(claim_timeout), [&] { return tree.arrived(); })) {
        connection.send(browser_session, "Target.detachFromTarget", {{"sessionId", page.session}});
        throw Error(Code::Timeout, "That tab does not answer. It may be showing a dialog.");
    }
    const Json frames = member(tree.take(), "frameTree");
    auto adopted = connection.locked([&] {
        list.current = list.add(page);
        list.kept.insert(target_id);
        TargetState& state = list.current->target().locked_state();
        add_frames(state.frames, frames, page.session);
        state.was_shown = true;
        return list.current;
    });
    add_frames_of_other_sites(*adopted, progress);
    return adopted;
}

}  // namespace browser_agent
