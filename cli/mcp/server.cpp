#include "cli/mcp/server.h"

#include <algorithm>

#include "agent/server/tools.h"
#include "base/text.h"
#include "cli/terminal/polling.h"

namespace browser_agent::mcp {
namespace {

bool is_id(const Json& value) {
    return value.is_string() || value.is_number_integer();
}

// Why a stateless request cannot be served.
std::optional<Json> objection_to(const Json& id, const Json& meta) {
    const std::string version = text_at(meta, version_key);
    if (!version.empty() && version != stateless_version) {
        return refusal(id, Fault::UnknownVersion, "Unsupported protocol version.",
                       {{"supported", Json::array({stateless_version})}, {"requested", version}});
    }
    if (!version.empty() && member(meta, capabilities_key).is_object()) return std::nullopt;
    return refusal(id, Fault::BadParameters,
                   fmt::format("Send initialize first, or give {} and {} in _meta.", version_key, capabilities_key));
}

}  // namespace

void Server::serve(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        try {
            const auto message = stream_.receive(Progress(no_limit, stop));
            if (!message) break;
            calls_.remove_if([](const RunningCall& call) { return call.has_ended(); });
            take(*message);
        } catch (const Error& error) {
            if (error.code() != Code::Interrupted) stream_.send(refusal(nullptr, Fault::BadRequest, error.what()));
        }
    }
    for (RunningCall& call : calls_) call.cancel();
    calls_.clear();
}

void Server::take(const Json& message) {
    const Json& id = member(message, "id");
    const std::string method = text_at(message, "method");
    const bool is_json_rpc = text_at(message, "jsonrpc") == "2.0";
    if (message.is_discarded()) {
        stream_.send(refusal(nullptr, Fault::NotJson, "The line is not JSON."));
    } else if (is_json_rpc && method.empty() && (message.contains("result") || message.contains("error"))) {
        std::ignore = std::ranges::any_of(calls_, [&](RunningCall& call) { return call.take_response(message); });
    } else if (!is_json_rpc || method.empty() || (message.contains("id") && !is_id(id))) {
        stream_.send(refusal(is_id(id) ? id : Json(), Fault::BadRequest, "The line is not one JSON-RPC 2.0 message."));
    } else if (id.is_null()) {
        take_notification(method, member(message, "params"));
    } else if (const auto reply = answer(id, method, member(message, "params"))) {
        stream_.send(*reply);
    }
}

void Server::take_notification(const std::string& method, const Json& params) {
    if (method != "notifications/cancelled") return;
    for (RunningCall& call : calls_) {
        if (call.answers(member(params, "requestId"))) call.cancel();
    }
}

std::optional<Json> Server::answer(const Json& id, const std::string& method, const Json& params) {
    const Json& meta = member(params, "_meta");
    const bool names_version = !member(meta, version_key).is_null();
    if (method == "initialize") {
        greeted_capabilities_ = member(params, "capabilities");
        greeted_client_ = text_at(member(params, "clientInfo"), "name");
        return response({id}, initialize_result(text_at(params, "protocolVersion")));
    }
    if (method == "ping" && !names_version) return response({id}, Json::object());
    if (method != "server/discover" && method != "tools/list" && method != "tools/call")
        return refusal(id, Fault::UnknownMethod, fmt::format("There is no method {}.", in_quotes(shorten(method, 60))));

    const bool is_stateless = names_version || !greeted_capabilities_ || method == "server/discover";
    if (auto objection = is_stateless ? objection_to(id, meta) : std::nullopt) return objection;
    const Json& token = member(meta, "progressToken");
    const Envelope request{id, is_stateless ? Era::Stateless : Era::Handshake,
                           can_elicit(is_stateless ? member(meta, capabilities_key) : greeted_capabilities_.value()),
                           is_id(token) ? token : Json(), text_at(member(meta, client_key), "name", greeted_client_)};
    if (method == "tools/call") return call_tool(request, params);
    return response(
        request, method == "tools/list" ? tool_list(tool_server_.setup().resources, request.era) : discover_result());
}

std::optional<Json> Server::call_tool(const Envelope& request, const Json& params) {
    const std::string name = text_at(params, "name");
    const ToolSpec* tool = find_tool(name);
    const Json& arguments = member(params, "arguments");
    if (tool == nullptr)
        return refusal(request.id, Fault::BadParameters,
                       fmt::format("There is no tool {}.", in_quotes(shorten(name, 60))));
    if (!arguments.is_null() && !arguments.is_object())
        return refusal(request.id, Fault::BadParameters, "arguments must be an object.");

    if (params.contains("requestState")) {
        if (std::ranges::any_of(calls_, [&](RunningCall& call) { return call.take_repetition(request, params); }))
            return std::nullopt;
        return refusal(request.id, Fault::BadParameters, "No such call is waiting for input. Make the call anew.");
    }
    // A client that drops a question never says so, and its next call would wait for the answer too.
    for (RunningCall& call : calls_) {
        if (tool->scope != Scope::None && call.is_suspended_before(params)) call.cancel();
    }
    if (calls_.size() >= max_running_calls)
        return refusal(request.id, Fault::Busy, fmt::format("{} calls are running. Wait for one.", max_running_calls));
    tool_server_.setup().resources.log.debug("Call {}: {}", to_text(request.id), name);
    calls_.emplace_back(stream_, request, params, tool_server_.accept(*tool, arguments));
    return std::nullopt;
}

}  // namespace browser_agent::mcp
