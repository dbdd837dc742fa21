// Carries whole protocol messages to and from a browser.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace browser_agent {

class Transport {
public:
    virtual ~Transport() = default;

    // From any thread. Never blocks, so the thread that receives may send too.
    virtual void send(std::string_view message) = 0;
    // From one thread. Blocks until a message comes; nothing once either side has closed.
    [[nodiscard]] virtual std::optional<std::string> receive() = 0;
    // From any thread.
    virtual void close() = 0;
};

}  // namespace browser_agent
