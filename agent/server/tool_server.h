// Lends browsers to another agent through the tools of tools.h. MCP and `tab` both serve one of these.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "agent/code_mode/sandbox.h"
#include "agent/record/events.h"
#include "agent/server/backends.h"
#include "agent/server/browser_session.h"
#include "agent/server/call_queue.h"
#include "agent/server/tool_answer.h"
#include "vision/models/models.h"

namespace browser_agent {

struct ToolSpec;

struct ToolServerSetup {
    Resources resources;      // With the secrets bound to their domains, which no call can change.
    Environment environment;  // With the keys of the models.
    RunListener listener;     // For run_task.
};

// Every member may be called from any thread.
class ToolServer {
public:
    static constexpr std::size_t max_connections = 16;

    explicit ToolServer(ToolServerSetup setup);

    // Call it once. It throws nothing: every failure is in the answer.
    using Work = std::function<ToolAnswer(const Caller&)>;
    // Returns at once. The work has its place in the connection's line from now on, whichever thread does it.
    [[nodiscard]] Work accept(const ToolSpec& tool, const Json& arguments);

    [[nodiscard]] const ToolServerSetup& setup() const { return setup_; }
    [[nodiscard]] Backends& backends() { return backends_; }
    [[nodiscard]] Approvals& approvals() { return approvals_; }
    [[nodiscard]] code_mode::Sandbox& sandbox() { return sandbox_; }
    // Opened on first use, so that only run_task needs a key. All tasks share their budget.
    [[nodiscard]] Models models(const Caller& caller, const Progress& progress);

    [[nodiscard]] std::size_t connection_count() const;
    // Whether there is no connection, and no window with tabs that were handed over.
    [[nodiscard]] bool is_idle() const;
    // Throws BrowserUnavailable.
    [[nodiscard]] std::shared_ptr<BrowserSession> open(const std::string& id, std::string_view backend,
                                                       const Progress& progress);
    // From now on calls can name it. Throws ResourceLimit.
    void remember(const std::shared_ptr<BrowserSession>& browser);
    // An empty id means the only one. Throws ConnectionNotFound.
    [[nodiscard]] std::shared_ptr<BrowserSession> find(const std::string& id) const;
    void forget(const std::string& id);
    // Keeps a window of our own open, with the tabs that it still has, for as long as this lives.
    void hand_over(const std::string& id);

private:
    ToolServerSetup setup_;
    Backends backends_;
    Approvals approvals_;
    code_mode::Sandbox sandbox_;
    CallQueue queue_;

    std::mutex models_mutex_;
    std::optional<Models> models_;

    mutable std::mutex mutex_;
    std::map<std::string, std::shared_ptr<BrowserSession>> connections_;
    std::vector<std::shared_ptr<BrowserSession>> handed_over_;
};

}  // namespace browser_agent
