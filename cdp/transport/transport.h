// Carries whole protocol messages to and from a browser.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace browser_agent {

class Transport {
public:
    // A longer message is cut to its start, so that a page cannot exhaust our memory.
    static constexpr std::size_t max_message_bytes = std::size_t{64} << 20;
    static constexpr std::size_t cut_message_bytes = 32;

    virtual ~Transport() = default;

    // From any thread. Never blocks, so the thread that receives may send too.
    virtual void send(std::string_view message) = 0;
    // From one thread. Blocks until a message comes; once either side has closed, gives nothing or throws why.
    [[nodiscard]] virtual std::optional<std::string> receive() = 0;
    // From any thread.
    virtual void close() = 0;
};

}  // namespace browser_agent
