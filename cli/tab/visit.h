// One `tab` command, as the background process serves it.
#pragma once

#include <poll.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>

#include "agent/server/tool_server.h"
#include "base/os/descriptor.h"
#include "cli/serving/message_stream.h"

namespace browser_agent::tab {

// Destroying it cancels it, and waits for its thread.
class Visit {
public:
    explicit Visit(Descriptor line);

    // The command's first message, or null if it sent none.
    [[nodiscard]] const Json& request(const std::stop_token& stop);

    // Serves it on a thread of its own, and then writes a byte to `endings`. `options` are those of the browser.
    void start(ToolServer& tool_server, const Json& options, const Descriptor& endings);
    [[nodiscard]] bool has_ended() const { return has_ended_; }

    // Ready when the command has been interrupted or killed.
    [[nodiscard]] pollfd hang_up_watch() const;
    void cancel() { thread_.request_stop(); }

private:
    void serve(ToolServer& tool_server, const Json& options, const std::stop_token& stop);
    [[nodiscard]] ToolAnswer answer(ToolServer& tool_server, const Json& options, const std::stop_token& stop);
    [[nodiscard]] std::optional<std::string> ask(const Question& question, const Progress& progress);

    Descriptor line_;
    MessageStream stream_;
    std::optional<Json> request_;
    std::mutex asking_mutex_;
    std::atomic<bool> has_ended_ = false;
    std::jthread thread_;
};

}  // namespace browser_agent::tab
