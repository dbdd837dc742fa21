// Reads a client's messages and answers them. Tools run on other threads, so that reading never stops.
#pragma once

#include <list>
#include <optional>
#include <stop_token>

#include "agent/server/tool_server.h"
#include "cli/mcp/running_call.h"
#include "cli/serving/message_stream.h"

namespace browser_agent::mcp {

class Server {
public:
    static constexpr std::size_t max_running_calls = 64;

    Server(ToolServer& tool_server, MessageStream& stream) : tool_server_(tool_server), stream_(stream) {}

    // Until the input ends or a stop is requested. Calls that still run are cancelled.
    void serve(const std::stop_token& stop);

private:
    void take(const Json& message);
    void take_notification(const std::string& method, const Json& params);
    // These give the answer, unless a running call will.
    [[nodiscard]] std::optional<Json> answer(const Json& id, const std::string& method, const Json& params);
    [[nodiscard]] std::optional<Json> call_tool(const Envelope& request, const Json& params);

    ToolServer& tool_server_;
    MessageStream& stream_;
    std::optional<Json> greeted_capabilities_;  // The client's, once it has sent `initialize`.
    std::string greeted_client_;
    std::list<RunningCall> calls_;
};

}  // namespace browser_agent::mcp
