#include "cdp/targets/frame_tree.h"

#include <algorithm>
#include <set>

namespace browser_agent {

FrameTree::FrameTree(const std::string& main_id, const std::string& session)
    : frames_{
          {.id = main_id, .url = "about:blank", .remote = std::make_shared<RemoteDocument>(RemoteDocument{session})}} {}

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

void FrameTree::give_document(Frame& frame, const std::string& session) {
    const auto fellow = std::ranges::find_if(
        frames_, [&](const Frame& other) { return other.remote && other.remote->session == session; });
    frame.document = ++documents_;
    frame.process = fellow == frames_.end() ? frame.document : fellow->process;
    frame.remote = std::make_shared<RemoteDocument>(RemoteDocument{session});
}

Frame& FrameTree::find_or_add(const std::string& id, const std::string& parent_id, const std::string& session) {
    const auto known = std::ranges::find(frames_, id, &Frame::id);
    if (known != frames_.end()) return *known;
    give_document(frames_.emplace_back(Frame{id, parent_id, "about:blank"}), session);
    return frames_.back();
}

Frame& FrameTree::start_document(const std::string& id, const std::string& parent_id, const std::string& session) {
    remove_descendants(id);
    Frame& frame = find_or_add(id, parent_id, session);
    give_document(frame, session);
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
