#ifdef __APPLE__

#include <crt_externs.h>
#include <fcntl.h>
#include <libproc.h>
#include <mach-o/dyld.h>
#include <sys/resource.h>
#include <unistd.h>

#include <string>

#include "base/os/native.h"

namespace browser_agent {

OperatingSystem this_system() {
    return OperatingSystem::MacOs;
}

// No variable names the window server.
bool has_display(const Environment& /*environment*/) {
    return true;
}

const char* utf8_locale_name() {
    return "en_US.UTF-8";
}

std::filesystem::path own_executable() {
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    _NSGetExecutablePath(path.data(), &size);
    // It may be the link that was called.
    return std::filesystem::canonical(path.c_str());
}

char** own_variables() {
    return *_NSGetEnviron();
}

pid_t parent_of(pid_t process) {
    proc_bsdshortinfo facts{};
    const bool is_known = proc_pidinfo(process, PROC_PIDT_SHORTBSDINFO, 0, &facts, sizeof facts) > 0;
    return is_known ? static_cast<pid_t>(facts.pbsi_ppid) : 0;
}

// The footprint also counts the pages that the system has compressed.
std::size_t private_bytes_of(pid_t process) {
    rusage_info_v0 usage{};
    const bool is_known = proc_pid_rusage(process, RUSAGE_INFO_V0, reinterpret_cast<rusage_info_t*>(&usage)) == 0;
    return is_known && usage.ri_proc_exit_abstime == 0 ? usage.ri_phys_footprint : 0;
}

std::optional<uid_t> peer_of(const Descriptor& socket) {
    uid_t user = 0;
    gid_t group = 0;
    if (getpeereid(socket.number(), &user, &group) != 0) return std::nullopt;
    return user;
}

// fsync leaves the bytes in the drive's cache, but is all that some file systems have.
bool sync_to_disk(const Descriptor& file) {
    return fcntl(file.number(), F_FULLFSYNC) == 0 || fsync(file.number()) == 0;
}

}  // namespace browser_agent

#endif
