#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <thread>

#include "base/os/calls.h"
#include "base/os/native.h"
#include "base/os/scratch_directory.h"

namespace browser_agent {
namespace {

constexpr std::chrono::milliseconds memory_poll_interval(10);

// Each number costs a call, and the system's limit may be in the billions. New descriptors take the lowest numbers.
int descriptor_ceiling() {
    constexpr rlim_t most = 16384;
    rlimit limit{most, most};
    getrlimit(RLIMIT_NOFILE, &limit);
    return static_cast<int>(std::min(limit.rlim_cur, most));
}

// Between fork and exec. Leaves a shell in our process group, which kills the group at the end of its input. It is a
// grandchild, so that a program that waits for all its children does not wait for it.
bool leave_watcher(int lifeline) {
    const pid_t middle = fork();
    if (middle == 0) {
        if (const pid_t watcher = fork(); watcher != 0) _exit(watcher < 0 ? 1 : 0);
        dup2(lifeline, STDIN_FILENO);
        close_descriptors_from(STDOUT_FILENO);
        const std::array<char*, 1> no_variables{};
        execle("/bin/sh", "sh", "-c", "read line; kill -s KILL 0", static_cast<char*>(nullptr), no_variables.data());
        kill(0, SIGKILL);
    }
    int status = -1;
    while (middle > 0 && waitpid(middle, &status, 0) < 0 && errno == EINTR) continue;
    return status == 0;
}

}  // namespace

std::filesystem::path path_through(const Descriptor& /*folder*/, const std::filesystem::path& path) {
    return std::filesystem::absolute(path);
}

bool with_short_path(const std::filesystem::path& file, const std::function<bool(const std::filesystem::path&)>& use) {
    if (file.native().size() < sizeof sockaddr_un::sun_path) return use(file);
    // Not in TMPDIR, which may be what makes the path long.
    std::optional<ScratchDirectory> scratch(std::in_place, "/tmp");
    const auto link = scratch->path() / "to";
    const bool succeeded = symlink(std::filesystem::absolute(file).parent_path().c_str(), link.c_str()) == 0 &&
                           use(link / file.filename());
    const int cause = errno;
    scratch.reset();
    errno = cause;
    return succeeded;
}

pid_t fork_group_leader(bool is_tied) {
    // Nothing is written to it, and the system closes it when this process ends.
    static const Pipe lifeline = Pipe::open();
    const pid_t id = fork();
    if (id != 0) return id;
    const bool leads_group = setpgid(0, 0) == 0;
    if (is_tied && !(leads_group && leave_watcher(lifeline.reader.number()))) _exit(127);
    return 0;
}

void close_descriptors_from(int first) {
    for (int number = descriptor_ceiling() - 1; number >= first; --number) close(number);
}

void close_descriptors_at_spawn(posix_spawn_file_actions_t& actions, int first) {
    for (int number = descriptor_ceiling() - 1; number >= first; --number) {
        const bool would_stay_open = fcntl(number, F_GETFD) == 0;
        if (would_stay_open) posix_spawn_file_actions_addclose(&actions, number);
    }
}

void lower_thread_priority(int steps) {
    int policy = 0;
    sched_param schedule{};
    if (pthread_getschedparam(pthread_self(), &policy, &schedule) != 0) return;
    schedule.sched_priority = std::max(schedule.sched_priority - steps, sched_get_priority_min(policy));
    pthread_setschedparam(pthread_self(), policy, &schedule);
}

bool is_running(pid_t process) {
    return process > 0 && kill(process, 0) == 0;
}

std::size_t data_bytes_of(pid_t process) {
    return private_bytes_of(process);
}

// setrlimit cannot reach another process, and macOS does not hold mapped memory against it. So a thread keeps watch,
// which ends with the process that it watches.
bool limit_data(pid_t process, std::size_t bytes) {
    if (!is_running(process) || data_bytes_of(process) == 0) return false;
    std::thread([process, bytes] {
        for (std::size_t used = 0; (used = data_bytes_of(process)) != 0;) {
            if (used > bytes) kill(process, SIGKILL);
            std::this_thread::sleep_for(memory_poll_interval);
        }
    }).detach();
    return true;
}

}  // namespace browser_agent
