// The transport of --remote-debugging-pipe: each message ends in a zero byte.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "base/os/descriptor.h"
#include "cdp/transport/transport.h"

namespace browser_agent {

class PipeTransport final : public Transport {
public:
    PipeTransport(Descriptor from_browser, Descriptor to_browser);

    void send(std::string_view message) override;
    [[nodiscard]] std::optional<std::string> receive() override;
    void close() override;

private:
    // Waits for something to do and does it. False at the end of the stream.
    bool pump();
    // Writes what the pipe takes now. Returns whether something is left.
    bool flush(std::string_view more = {});
    void wake() const;

    Descriptor from_browser_;
    Descriptor to_browser_;
    Pipe wakeup_ = Pipe::open();
    std::atomic<bool> closed_ = false;
    std::string received_;
    std::mutex unsent_mutex_;
    std::string unsent_;
};

// The same messages, both ways over one socket.
[[nodiscard]] std::unique_ptr<Transport> transport_over(Descriptor socket);

}  // namespace browser_agent
