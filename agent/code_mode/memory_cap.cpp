#include "agent/code_mode/memory_cap.h"

#include <algorithm>

#include "base/os/processes.h"

namespace browser_agent::code_mode {

std::optional<MemoryCap> MemoryCap::put_on(pid_t process, pid_t browser, std::size_t room) {
    const std::size_t size = data_bytes_of(process);
    if (size == 0 || !descends_from(process, browser) || !limit_data(process, size + room)) return std::nullopt;
    return MemoryCap(process, size);
}

std::size_t MemoryCap::growth() const {
    return std::max(data_bytes_of(process_), first_size_) - first_size_;
}

}  // namespace browser_agent::code_mode
