// One call of a tool, on a thread of its own, with its progress and its questions to the person.
//
// A stateless server cannot send a request. It answers "input required", and the client repeats the call with the
// input. What the browser has done cannot be done again, so the work waits, and the repeated call takes it over.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "agent/server/tool_server.h"
#include "cli/mcp/protocol.h"
#include "cli/serving/message_stream.h"

namespace browser_agent::mcp {

// Destroying it cancels it, and waits for its thread.
class RunningCall {
public:
    // `params` are those of the request.
    RunningCall(MessageStream& stream, Envelope request, const Json& params, ToolServer::Work work);

    [[nodiscard]] bool has_ended() const { return has_ended_; }
    [[nodiscard]] bool answers(const Json& request_id) const;
    // Whether it waits for the client to repeat it, and so holds up this other call.
    [[nodiscard]] bool is_suspended_before(const Json& params) const;

    // It stops, and sends nothing more.
    void cancel() { thread_.request_stop(); }
    // Both return whether the message was meant for this call.
    bool take_response(const Json& message);
    bool take_repetition(const Envelope& request, const Json& params);

private:
    void run(const ToolServer::Work& work, const std::stop_token& stop);
    void report(std::string_view message);
    [[nodiscard]] std::optional<std::string> ask(const Question& question, const Progress& progress);

    MessageStream& stream_;
    const std::string tool_;
    const Json arguments_;

    std::mutex asking_mutex_;  // One question at a time.
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Envelope> request_;  // Nothing while it waits to be repeated.
    std::string question_key_;         // Unguessable: the id of our request, or the state of the repetition.
    std::optional<Json> reply_;
    int reports_ = 0;

    std::atomic<bool> has_ended_ = false;
    std::jthread thread_;
};

}  // namespace browser_agent::mcp
