#include "cli/serving/message_stream.h"

#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/json.h"
#include "base/os/descriptor.h"
#include "base/text.h"
#include "cli/terminal/polling.h"

namespace browser_agent {

std::optional<Json> MessageStream::receive(const Progress& progress) {
    while (const auto line = next_line(progress)) {
        if (!trim(*line).empty()) return parse_json(*line).value_or(Json(Json::value_t::discarded));
    }
    return std::nullopt;
}

void MessageStream::send(const Json& message) {
    const std::string line = to_text(message) + '\n';
    const std::scoped_lock lock(output_mutex_);
    std::ignore = write_all(output_, line);
}

std::optional<std::string> MessageStream::next_line(const Progress& progress) {
    std::size_t dropped = 0;
    std::size_t end = unread_.find('\n');
    while (end == std::string::npos) {
        if (unread_.size() > longest_line_) dropped += std::exchange(unread_, {}).size();
        const std::size_t searched = unread_.size();
        if (!read_more(input_, unread_, progress)) {
            if (unread_.empty()) return std::nullopt;
            unread_ += '\n';
        }
        end = unread_.find('\n', searched);
    }
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    if (dropped + end > longest_line_)
        throw Error(Code::ResourceLimit, "A message is longer than {} MiB.", longest_line_ >> 20);
    return line;
}

}  // namespace browser_agent
