// What one tool's handler works with.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "agent/server/tool_server.h"
#include "base/cleanup.h"

namespace browser_agent {

[[nodiscard]] std::string new_connection_id();

class ToolCall {
public:
    ToolCall(ToolServer& given_server, Json given_fields, const Caller& given_caller, CallQueue::Ticket& ticket);
    ToolCall(const ToolCall&) = delete;
    ToolCall& operator=(const ToolCall&) = delete;
    ~ToolCall();

    void wait_for_turn() const { ticket_.wait(progress); }
    // For a call that turns out to need no connection, so that others need not wait for it.
    void leave_queue() { ticket_.leave(); }

    // The connection that the call names, or else the only one. Throws ConnectionNotFound.
    [[nodiscard]] BrowserSession& browser();
    // The same, but opens one if none is named and none is open.
    [[nodiscard]] BrowserSession& browser_or_new();
    // Makes a new connection this call's. An empty name means the default backend.
    BrowserSession& open_connection(std::string_view backend);
    // The same for this call alone: no other can name it.
    BrowserSession& open_own_connection();
    // Ends this call's connection, if it has got one, when the call ends.
    void drop_connection();
    void drop_connection_if_dead();

    ToolServer& tool_server;
    const Json fields;  // Checked against the tool's form.
    const Caller& caller;
    const Progress progress;

private:
    BrowserSession& take(std::shared_ptr<BrowserSession> browser);

    CallQueue::Ticket& ticket_;
    std::shared_ptr<BrowserSession> browser_;
    Cleanup attached_caller_;
};

}  // namespace browser_agent
