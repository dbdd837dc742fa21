#include "cdp/transport/pipe.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace browser_agent {

PipeTransport::PipeTransport(Descriptor from_browser, Descriptor to_browser)
    : from_browser_(std::move(from_browser)), to_browser_(std::move(to_browser)) {
    to_browser_.make_nonblocking();
    wakeup_.writer.make_nonblocking();
}

void PipeTransport::send(std::string_view message) {
    if (flush(std::string(message) + '\0')) wake();
}

void PipeTransport::close() {
    closed_ = true;
    wake();
}

std::optional<std::string> PipeTransport::receive() {
    std::size_t searched = 0;
    std::string cut;
    while (!closed_) {
        if (const auto end = received_.find('\0', searched); end != std::string::npos) {
            std::string message = received_.substr(0, end);
            received_.erase(0, end + 1);
            received_.shrink_to_fit();
            return cut.empty() ? std::move(message) : std::move(cut);
        }
        if (cut.empty() && received_.size() > max_message_bytes) cut = received_.substr(0, cut_message_bytes);
        if (!cut.empty()) received_.clear();
        searched = received_.size();
        if (!pump()) break;
    }
    return std::nullopt;
}

bool PipeTransport::pump() {
    std::array<pollfd, 3> ends{{{from_browser_.number(), POLLIN, 0},
                                {wakeup_.reader.number(), POLLIN, 0},
                                {flush() ? to_browser_.number() : -1, POLLOUT, 0}}};
    if (poll(ends.data(), ends.size(), -1) < 0) return errno == EINTR;
    std::array<char, 65536> block;
    if (ends[1].revents != 0 && read(wakeup_.reader.number(), block.data(), block.size()) < 0) return false;
    if (ends[0].revents == 0) return true;
    const auto count = read(from_browser_.number(), block.data(), block.size());
    if (count > 0) received_.append(block.data(), count);
    return count > 0;
}

bool PipeTransport::flush(std::string_view more) {
    const std::scoped_lock lock(unsent_mutex_);
    unsent_ += more;
    if (unsent_.empty()) return false;
    const auto written = write(to_browser_.number(), unsent_.data(), unsent_.size());
    if (written >= 0) unsent_.erase(0, written);
    if (written < 0 && errno == EPIPE) unsent_.clear();
    return !unsent_.empty();
}

void PipeTransport::wake() const {
    // A full pipe has woken the reader already.
    std::ignore = write(wakeup_.writer.number(), "!", 1);
}

std::unique_ptr<Transport> transport_over(Descriptor socket) {
    Descriptor twin(fcntl(socket.number(), F_DUPFD_CLOEXEC, 0));
    return std::make_unique<PipeTransport>(std::move(socket), std::move(twin));
}

}  // namespace browser_agent
