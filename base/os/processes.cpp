#include "base/os/processes.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace browser_agent {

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
    close_descriptors_at_spawn(actions, first_free);
    pid_t id = 0;
    const int failure = posix_spawn(&id, pointers[0], &actions, nullptr, pointers.data(), own_variables());
    posix_spawn_file_actions_destroy(&actions);
    if (failure == 0) return id;
    errno = failure;
    return std::nullopt;
}

bool descends_from(pid_t process, pid_t ancestor) {
    while (process != 0) {
        process = parent_of(process);
        if (process == ancestor) return true;
    }
    return false;
}

}  // namespace browser_agent
