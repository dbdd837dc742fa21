#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "base/os/calls.h"

namespace browser_agent {

std::filesystem::path path_through(const Descriptor& folder, const std::filesystem::path& /*path*/) {
    return fmt::format("/proc/self/fd/{}", folder.number());
}

bool with_short_path(const std::filesystem::path& file, const std::function<bool(const std::filesystem::path&)>& use) {
    const Descriptor folder(open(file.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    return folder.is_open() && use(path_through(folder, file.parent_path()) / file.filename());
}

pid_t fork_group_leader(bool is_tied) {
    const pid_t id = fork();
    if (id != 0) return id;
    setpgid(0, 0);
    if (is_tied) prctl(PR_SET_PDEATHSIG, SIGKILL);
    return 0;
}

void close_descriptors_from(int first) {
    close_range(first, ~0U, 0);
}

void close_descriptors_at_spawn(posix_spawn_file_actions_t& actions, int first) {
    posix_spawn_file_actions_addclosefrom_np(&actions, first);
}

void lower_thread_priority(int steps) {
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + steps);
}

bool is_running(pid_t process) {
    std::error_code forbidden;
    return std::filesystem::exists(fmt::format("/proc/{}/exe", process), forbidden);
}

std::size_t data_bytes_of(pid_t process) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    std::size_t kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmData:") status >> kibibytes;
    }
    return kibibytes * 1024;
}

bool limit_data(pid_t process, std::size_t bytes) {
    const rlimit no_core{0, 0};
    const rlimit cap{bytes, bytes};
    return prlimit(process, RLIMIT_CORE, &no_core, nullptr) == 0 && prlimit(process, RLIMIT_DATA, &cap, nullptr) == 0;
}

}  // namespace browser_agent
