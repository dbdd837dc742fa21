// The frames of one tab, kept up to date from events. Frames move between processes, so they are keyed by id.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cdp/page.h"
#include "cdp/protocol/connection.h"

namespace browser_agent {

// A script's object in one document.
struct ScriptHandle {
    int context_id = 0;
    std::string object_id;
};

// How the protocol reaches a frame's document.
struct RemoteDocument {
    std::string session;                               // Of the process that runs it.
    std::map<std::string_view, ScriptHandle> scripts;  // By name, under the connection's lock.
};

class FrameTree {
public:
    FrameTree(const std::string& main_id, const std::string& session);

    void apply(const BrowserEvent& event);

    [[nodiscard]] const Frame& main() const { return frames_.front(); }
    // Parents come before their children.
    [[nodiscard]] const std::vector<Frame>& all() const { return frames_; }
    [[nodiscard]] std::optional<Frame> find(const std::string& id) const;

private:
    Frame& find_or_add(const std::string& id, const std::string& parent_id, const std::string& session);
    Frame& start_document(const std::string& id, const std::string& parent_id, const std::string& session);
    void give_document(Frame& frame, const std::string& session);
    void remove_descendants(const std::string& id);

    std::vector<Frame> frames_;
    int documents_ = 0;
};

}  // namespace browser_agent
