#include "base/os/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "base/error.h"

namespace browser_agent {

void Descriptor::close() {
    if (is_open()) ::close(std::exchange(number_, -1));
}

void Descriptor::make_nonblocking() const {
    fcntl(number_, F_SETFL, fcntl(number_, F_GETFL) | O_NONBLOCK);
}

Pipe Pipe::open() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw Error(Code::FileSystem, "Cannot open a pipe: {}.", last_system_error());
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR && errno != EAGAIN) return false;
        // A stream that is inherited has the mode that its last user gave it.
        if (pollfd room{descriptor, POLLOUT, 0}; written < 0) poll(&room, 1, -1);
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

}  // namespace browser_agent
