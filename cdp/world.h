// One of our scripts, running in one document. Its functions are called with arguments, never with spliced text.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cdp/page_scripts.h"
#include "cdp/tab.h"

namespace browser_agent {

// Cheap to copy. Calls throw as Tab::await does, and PageChanged once the document is gone.
class World {
public:
    World(std::shared_ptr<Tab> tab, Frame frame, const PageScript& script, const Progress& progress);

    [[nodiscard]] const std::shared_ptr<Tab>& tab() const { return tab_; }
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
    Reply start(std::string_view function, const Arguments& arguments = {}) const;
    Json finish(const Reply& reply, const Progress& progress) const;

    // Calls a function with a DOM node that the protocol named.
    Json call_with_node(std::string_view function, int backend_node_id, const Progress& progress) const;
    // The protocol's descriptions of the nodes that a function returns, closed shadow roots included.
    [[nodiscard]] Json call_for_nodes(std::string_view function, const Arguments& arguments,
                                      const Progress& progress) const;

    // A protocol command for the process that runs this document.
    Reply send(std::string_view method, Json params) const;
    Json command(std::string_view method, Json params, const Progress& progress) const;

private:
    [[nodiscard]] Json value_of(const Reply& reply, const Progress& progress) const;
    Reply invoke(std::string_view function, const Json& arguments, Json params) const;

    std::shared_ptr<Tab> tab_;
    Frame frame_;
    ScriptHandle handle_;
};

// The remote object of an evaluation's answer. Throws ScriptError with the exception if there was one.
[[nodiscard]] Json evaluated(Json answer, const TextFilter& filter);

}  // namespace browser_agent
