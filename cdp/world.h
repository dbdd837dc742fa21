// One of our scripts, running in one document. Its functions are called with arguments, never with spliced text.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "cdp/page.h"

namespace browser_agent {

class Reply;

// Our scripts run there, out of the page's sight and reach.
inline constexpr std::string_view isolated_world_name = "browser-agent";

struct PageScript {
    std::string_view name;
    std::string_view source;  // An expression that gives an object of functions.

    // Gives the script's object, running the source only the first time in a document.
    [[nodiscard]] std::string expression() const;
};

// A question to a document whose answer may not have come yet. Asking several at once saves round trips.
struct PendingCall {
    std::shared_ptr<const Reply> reply;
};

struct Node {
    NodeId id = 0;
    std::optional<NodeId> closed_root;  // Only one that the page has attached.
};

struct FrameOwner {
    Json described;
    // Of its content, clockwise from the top left, as the outermost frame of the owner's process measures.
    std::array<FramePoint, 4> corners;
};

// Cheap to copy. Calls throw as those of Page do, and PageChanged once the document is gone.
class World {
public:
    World(std::shared_ptr<Page> tab, Frame frame, const PageScript& script, const Progress& progress);

    [[nodiscard]] const std::shared_ptr<Page>& tab() const { return tab_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    // Whether the frame still shows this document.
    [[nodiscard]] bool is_current() const;

    // As the browser has it, which the page's own scripts cannot change.
    [[nodiscard]] std::string origin(const Progress& progress) const;

    using Arguments = std::vector<Json>;
    Json call(std::string_view function, const Arguments& arguments, const Progress& progress) const;
    // For finding secrets, which the tab's filter takes out of every other answer.
    [[nodiscard]] Json call_unfiltered(std::string_view function, const Arguments& arguments,
                                       const Progress& progress) const;
    // The two halves of call.
    PendingCall start(std::string_view function, const Arguments& arguments = {}) const;
    Json finish(const PendingCall& pending, const Progress& progress) const;

    // Gives our scripts in this document the function `reportToProgram(json)`, for what must not wait to be asked for,
    // since the document may be gone by then. Page::take_reports has what they send.
    void open_channel() const;

    Json call_with_node(std::string_view function, NodeId node, const Progress& progress) const;
    // For a function that returns a list of DOM nodes.
    [[nodiscard]] std::vector<Node> call_for_nodes(std::string_view function, const Arguments& arguments,
                                                   const Progress& progress) const;

    // The rest is what no script can see. The frame that a node holds, if it is an iframe.
    [[nodiscard]] std::optional<Frame> frame_in(NodeId node, const Progress& progress) const;
    // The element that holds a child frame, with what `function` says of it.
    [[nodiscard]] FrameOwner owner_of(const Frame& child, std::string_view function, const Progress& progress) const;
    // The two halves of finding the nodes that listen for any of `types`, in all the documents of the frame's process.
    [[nodiscard]] PendingCall start_listener_search(const Progress& progress) const;
    [[nodiscard]] std::set<NodeId> finish_listener_search(const PendingCall& pending,
                                                          const std::set<std::string_view>& types,
                                                          const Progress& progress) const;
    // In base64, if the document has loaded it and the browser still has it.
    [[nodiscard]] std::optional<std::string> loaded_resource(const std::string& url, const Progress& progress) const;

private:
    Reply send(std::string_view method, Json params) const;
    Json command(std::string_view method, Json params, const Progress& progress) const;
    [[nodiscard]] Json value_of(const Reply& reply, const Progress& progress) const;
    Reply invoke(std::string_view function, const Json& arguments, Json params) const;

    std::shared_ptr<Page> tab_;
    Frame frame_;
    int context_id_ = 0;
    std::string object_id_;
};

}  // namespace browser_agent
