#include "cdp/frame_tree.h"

#include <algorithm>
#include <set>

namespace browser_agent {

FrameTree::FrameTree(const std::string& main_id, const std::string& session)
    : frames_{{.id = main_id, .session = session, .url = "about:blank"}} {}

void FrameTree::apply(const BrowserEvent& event) {
    const Json& params = event.params;
    const std::string id = text_at(params, "frameId");
    if (event.method == "Page.frameAttached") {
        find_or_add(id, text_at(params, "parentFrameId"), event.session);
    } else if (event.method == "Page.frameDetached" && text_at(params, "reason") != "swap" && id != main().id) {
        remove_descendants(id);
        std::erase_if(frames_, [&](const Frame& frame) { return frame.id == id; });
    } else if (event.method == "Target.attachedToTarget") {
        const Json& target = member(params, "targetInfo");
        start_document(text_at(target, "targetId"), text_at(target, "parentFrameId"), text_at(params, "sessionId"));
    } else if (event.method == "Page.frameNavigated") {
        const Json& loaded = member(params, "frame");
        Frame& frame = start_document(text_at(loaded, "id"), text_at(loaded, "parentId"), event.session);
        frame.failed = loaded.contains("unreachableUrl");
        frame.url = text_at(loaded, "unreachableUrl", text_at(loaded, "url") + text_at(loaded, "urlFragment"));
    } else if (event.method == "Page.navigatedWithinDocument") {
        const auto frame = std::ranges::find(frames_, id, &Frame::id);
        if (frame != frames_.end()) frame->url = text_at(params, "url");
    }
}

std::optional<Frame> FrameTree::find(const std::string& id) const {
    const auto frame = std::ranges::find(frames_, id, &Frame::id);
    return frame == frames_.end() ? std::nullopt : std::optional(*frame);
}

void FrameTree::add_script(const Frame& frame, std::string_view name, const ScriptHandle& handle) {
    const auto same = std::ranges::find(frames_, frame.document, &Frame::document);
    if (same != frames_.end()) same->scripts[name] = handle;
}

Frame& FrameTree::find_or_add(const std::string& id, const std::string& parent_id, const std::string& session) {
    const auto known = std::ranges::find(frames_, id, &Frame::id);
    if (known != frames_.end()) return *known;
    return frames_.emplace_back(Frame{id, parent_id, session, "about:blank", ++documents_});
}

Frame& FrameTree::start_document(const std::string& id, const std::string& parent_id, const std::string& session) {
    remove_descendants(id);
    Frame& frame = find_or_add(id, parent_id, session);
    frame.session = session;
    frame.document = ++documents_;
    frame.scripts.clear();
    return frame;
}

void FrameTree::remove_descendants(const std::string& id) {
    std::set<std::string> family{id};
    for (const Frame& frame : frames_) {
        if (family.contains(frame.parent_id)) family.insert(frame.id);
    }
    std::erase_if(frames_, [&](const Frame& frame) { return family.contains(frame.parent_id); });
}

}  // namespace browser_agent
