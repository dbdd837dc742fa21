#ifdef __linux__

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fstream>

#include "base/os/native.h"

namespace browser_agent {

OperatingSystem this_system() {
    return OperatingSystem::Linux;
}

bool has_display(const Environment& environment) {
    return environment.get("DISPLAY") || environment.get("WAYLAND_DISPLAY");
}

const char* utf8_locale_name() {
    return "C.UTF-8";
}

std::filesystem::path own_executable() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

char** own_variables() {
    return environ;
}

pid_t parent_of(pid_t process) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    pid_t parent = 0;
    for (std::string word; status >> word;) {
        if (word == "PPid:") status >> parent;
    }
    return parent;
}

std::size_t private_bytes_of(pid_t process) {
    std::size_t all_pages = 0;
    std::size_t resident_pages = 0;
    std::size_t shared_pages = 0;
    std::ifstream(fmt::format("/proc/{}/statm", process)) >> all_pages >> resident_pages >> shared_pages;
    return (resident_pages - shared_pages) * sysconf(_SC_PAGESIZE);
}

std::optional<uid_t> peer_of(const Descriptor& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    if (getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return std::nullopt;
    return peer.uid;
}

bool sync_to_disk(const Descriptor& file) {
    return fsync(file.number()) == 0;
}

}  // namespace browser_agent

#endif
