#include "cli/terminal/polling.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <stop_token>

#include "base/os/descriptor.h"

namespace browser_agent {

bool wait_for_any(std::vector<pollfd>& watched, const Progress& progress) {
    constexpr Duration longest_poll = 24h;  // Its argument is an int.
    Pipe wakeup = Pipe::open();
    const std::stop_callback wake(progress.stop_token(), [&] { std::ignore = write_all(wakeup.writer.number(), "!"); });
    watched.push_back({wakeup.reader.number(), POLLIN, 0});
    int ready = 0;
    do {
        const auto timeout = std::min(progress.remaining(), longest_poll);
        ready = poll(watched.data(), static_cast<nfds_t>(watched.size()), static_cast<int>(timeout.count()));
    } while (ready <= 0 && !progress.expired());
    watched.pop_back();
    return ready > 0 && !progress.stop_token().stop_requested();
}

bool read_more(int input, std::string& into, const Progress& progress) {
    if (fcntl(input, F_GETFD) < 0) return false;  // Closed, so the wait's own pipe would take its number.
    std::vector<pollfd> watched{{input, POLLIN, 0}};
    if (!wait_for_any(watched, progress)) progress.check();
    std::array<char, 65536> block;
    const auto count = read(input, block.data(), block.size());
    if (count > 0) into.append(block.data(), count);
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

}  // namespace browser_agent
