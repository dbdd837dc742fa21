#include "agent/script/memory_cap.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "agent/script/limits.h"
#include "base/text.h"

namespace browser_agent::code_mode {
namespace {

// What RLIMIT_DATA counts. 0 if the process is gone.
std::size_t data_size(pid_t process) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    std::size_t kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmData:") status >> kibibytes;
    }
    return kibibytes * limits::kibibyte;
}

}  // namespace

std::optional<MemoryCap> MemoryCap::put_on(pid_t process, std::string_view sign, std::size_t room) {
    std::string command_line;
    std::getline(std::ifstream(fmt::format("/proc/{}/cmdline", process)), command_line);
    const std::size_t size = data_size(process);
    if (size == 0 || !contains(command_line, sign)) return std::nullopt;
    const rlimit no_core{0, 0};  // Running out is a crash, and an expected one.
    const rlimit cap{size + room, size + room};
    if (prlimit(process, RLIMIT_CORE, &no_core, nullptr) != 0 || prlimit(process, RLIMIT_DATA, &cap, nullptr) != 0)
        return std::nullopt;
    return MemoryCap(process, size);
}

std::size_t MemoryCap::growth() const {
    return std::max(data_size(process_), first_size_) - first_size_;
}

}  // namespace browser_agent::code_mode
