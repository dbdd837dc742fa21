#include "cli/tab/daemon_address.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/os/calls.h"
#include "base/os/files.h"
#include "base/os/sockets.h"

namespace browser_agent::tab {
namespace {

constexpr std::size_t longest_name = 40;

bool is_browser_name(std::string_view name) {
    return !name.empty() && name.size() <= longest_name &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; });
}

Descriptor private_folder(const fs::path& path) {
    mkdir(path.c_str(), 0700);
    Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    struct stat status{};
    if (!folder.is_open() || fstat(folder.number(), &status) != 0) {
        throw Error(Code::FileSystem, "Cannot open the folder {}: {}. Set XDG_RUNTIME_DIR to a writable folder.",
                    path.string(), last_system_error());
    }
    if (status.st_uid != geteuid() || (status.st_mode & 077) != 0) {
        throw Error(Code::FileSystem, "Other users can reach {}. Remove it, or set XDG_RUNTIME_DIR to another folder.",
                    path.string());
    }
    return folder;
}

}  // namespace

DaemonAddress::DaemonAddress(const Environment& environment, std::string name) : name_(std::move(name)) {
    if (!is_browser_name(name_))
        throw Error(Code::BadInput, "--browser takes up to {} letters, digits, - and _.", longest_name);
    const fs::path parent = environment.get("XDG_RUNTIME_DIR").value_or(environment.temporary_directory());
    const fs::path path = parent / fmt::format("browser-agent-tab-{}", geteuid());
    folder_ = private_folder(path);
    // So that it stays the folder that was checked.
    path_ = path_through(folder_, path);
}

std::vector<std::string> DaemonAddress::running_names() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(inside(""))) {
        const std::string name = entry.path().stem();
        if (entry.path().extension() == ".sock" && !try_lock(name).is_open()) names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

Descriptor DaemonAddress::try_lock(const std::string& name) const {
    Descriptor lock(open(inside(name + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (!lock.is_open()) throw Error(Code::FileSystem, "Cannot make {}.lock: {}.", name, last_system_error());
    return flock(lock.number(), LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : Descriptor();
}

Descriptor DaemonAddress::connect() const {
    return connect_own_user(inside(name_ + ".sock"));
}

Descriptor DaemonAddress::listen() const {
    return listen_for_own_user(inside(name_ + ".sock"));
}

void DaemonAddress::remove_socket() const {
    unlink(inside(name_ + ".sock").c_str());
}

Descriptor DaemonAddress::open_log() const {
    return Descriptor(open(inside(name_ + ".log").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
}

std::string DaemonAddress::inside(const std::string& file) const {
    return path_ / file;
}

}  // namespace browser_agent::tab
