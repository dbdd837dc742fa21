// The shapes of MCP's messages, in its two eras: with a handshake (to 2025) and stateless (from 2026).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "agent/actions/action.h"
#include "agent/dispatch/caller.h"
#include "agent/server/tool_answer.h"

namespace browser_agent::mcp {

enum class Era : std::uint8_t { Handshake, Stateless };

// What a request says of itself and its client, apart from its method and parameters.
struct Envelope {
    Json id;
    Era era = Era::Handshake;
    bool can_elicit = false;
    Json progress_token;  // Null if the client wants no progress.
    std::string client;   // What it calls itself.
};

// JSON-RPC's error codes, and one of MCP's.
enum class Fault : std::int16_t {
    NotJson = -32700,
    BadRequest = -32600,
    UnknownMethod = -32601,
    BadParameters = -32602,
    Busy = -32000,
    UnknownVersion = -32022,
};

inline constexpr std::string_view stateless_version = "2026-07-28";
inline constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
inline constexpr std::string_view client_key = "io.modelcontextprotocol/clientInfo";
inline constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";

[[nodiscard]] Json notification(std::string_view method, Json params);
[[nodiscard]] Json refusal(const Json& id, Fault fault, std::string_view message, const Json& data = nullptr);
[[nodiscard]] Json response(const Envelope& request, Json result, std::string_view result_type = "complete");

[[nodiscard]] Json initialize_result(std::string_view wanted_version);
[[nodiscard]] Json discover_result();
[[nodiscard]] Json tool_list(const Resources& resources, Era era);
[[nodiscard]] Json tool_result(const ToolAnswer& answer);

[[nodiscard]] bool can_elicit(const Json& client_capabilities);
// The method and parameters that put the question to the person.
[[nodiscard]] Json elicitation(const Question& question);
// Nothing if they dismissed it.
[[nodiscard]] std::optional<std::string> elicited(const Question& question, const Json& result);

}  // namespace browser_agent::mcp
