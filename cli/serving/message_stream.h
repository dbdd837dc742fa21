// JSON messages, one a line, over descriptors that someone else owns.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "base/json_fwd.h"
#include "base/progress.h"

namespace browser_agent {

class MessageStream {
public:
    MessageStream(int input, int output, std::size_t longest_line)
        : input_(input), output_(output), longest_line_(longest_line) {}

    // One thread at a time. Nothing at the end of the input, and a discarded value for a line that is not JSON.
    // Throws what `progress` throws, and ResourceLimit once for a line that is too long.
    [[nodiscard]] std::optional<Json> receive(const Progress& progress);
    // Any thread. A reader that has left is no error: the end of the input tells of that.
    void send(const Json& message);

private:
    [[nodiscard]] std::optional<std::string> next_line(const Progress& progress);

    int input_;
    int output_;
    std::size_t longest_line_;
    std::string unread_;
    std::mutex output_mutex_;
};

}  // namespace browser_agent
