#include "cli/polling.h"

#include <algorithm>
#include <stop_token>

#include "base/descriptor.h"

namespace browser_agent {

bool wait_for_any(std::vector<pollfd>& watched, const Progress& progress) {
    constexpr Duration longest_poll = 24h;  // Its argument is an int.
    Pipe wakeup = Pipe::open();
    const std::stop_callback wake(progress.stop_token(), [&] { std::ignore = write_all(wakeup.writer.number(), "!"); });
    watched.push_back({wakeup.reader.number(), POLLIN, 0});
    int ready = 0;
    do {
        const auto patience = std::min(progress.remaining(), longest_poll);
        ready = poll(watched.data(), watched.size(), static_cast<int>(patience.count()));
    } while (ready <= 0 && !progress.expired());
    watched.pop_back();
    return ready > 0 && !progress.stop_token().stop_requested();
}

}  // namespace browser_agent
