// Bounds the memory of a renderer. V8's own limit misses one huge string, and buffers.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <optional>

namespace browser_agent::code_mode {

class MemoryCap {
public:
    // Lets the process grow by `room` bytes. Nothing unless the browser started it: behind a wrapper, the
    // browser may give the ids of another namespace.
    [[nodiscard]] static std::optional<MemoryCap> put_on(pid_t process, pid_t browser, std::size_t room);

    // In bytes, since the cap was put on.
    [[nodiscard]] std::size_t growth() const;

private:
    MemoryCap(pid_t process, std::size_t first_size) : process_(process), first_size_(first_size) {}

    pid_t process_;
    std::size_t first_size_;
};

}  // namespace browser_agent::code_mode
