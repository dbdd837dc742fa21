#include "base/os/processes.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace browser_agent {
namespace {

std::filesystem::path file_of(pid_t process, std::string_view name) {
    return fmt::format("/proc/{}/{}", process, name);
}

// 0 for a process that is gone.
std::size_t status_figure(pid_t process, std::string_view label) {
    std::ifstream status(file_of(process, "status"));
    std::size_t figure = 0;
    for (std::string word; status >> word;) {
        if (word == label) status >> figure;
    }
    return figure;
}

}  // namespace

std::filesystem::path own_executable() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::filesystem::path path_through(const Descriptor& descriptor) {
    return fmt::format("/proc/self/fd/{}", descriptor.number());
}

void lower_thread_priority(int steps) {
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + steps);
}

std::optional<pid_t> start_independent(std::vector<std::string> arguments, const std::map<int, int>& descriptors) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int first_free = (descriptors.empty() ? STDERR_FILENO : descriptors.rbegin()->first) + 1;
    std::vector<Descriptor> copies;
    for (const auto& [theirs, ours] : descriptors) {
        // Out of the way of the numbers that they are to take.
        copies.emplace_back(fcntl(ours, F_DUPFD_CLOEXEC, first_free));
        posix_spawn_file_actions_adddup2(&actions, copies.back().number(), theirs);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, first_free);
    pid_t id = 0;
    const int failure = posix_spawn(&id, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure == 0) return id;
    errno = failure;
    return std::nullopt;
}

bool is_running(pid_t process) {
    std::error_code forbidden;
    return std::filesystem::exists(file_of(process, "exe"), forbidden);
}

bool descends_from(pid_t process, pid_t ancestor) {
    while (process != 0) {
        process = static_cast<pid_t>(status_figure(process, "PPid:"));
        if (process == ancestor) return true;
    }
    return false;
}

std::size_t private_bytes_of(pid_t process) {
    std::size_t all_pages = 0;
    std::size_t resident_pages = 0;
    std::size_t shared_pages = 0;
    std::ifstream(file_of(process, "statm")) >> all_pages >> resident_pages >> shared_pages;
    return (resident_pages - shared_pages) * sysconf(_SC_PAGESIZE);
}

std::size_t data_bytes_of(pid_t process) {
    return status_figure(process, "VmData:") * 1024;
}

bool limit_data(pid_t process, std::size_t bytes) {
    const rlimit no_core{0, 0};
    const rlimit cap{bytes, bytes};
    return prlimit(process, RLIMIT_CORE, &no_core, nullptr) == 0 && prlimit(process, RLIMIT_DATA, &cap, nullptr) == 0;
}

}  // namespace browser_agent
