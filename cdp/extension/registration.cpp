#include "cdp/extension/registration.h"

#include <unistd.h>

#include <algorithm>

#include "base/json.h"
#include "base/os/files.h"
#include "base/os/processes.h"
#include "cdp/extension/files.h"
#include "cdp/launch/profile_lock.h"

namespace browser_agent {
namespace {

constexpr std::string_view host_name = "browser_agent.host";

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::error_code missing;
    std::vector<fs::path> entries;
    for (const auto& entry : fs::directory_iterator(folder, missing)) entries.push_back(entry.path());
    std::ranges::sort(entries);
    return entries;
}

void replace_link(const fs::path& link, const fs::path& target) {
    const fs::path fresh = link.string() + ".new";
    std::error_code error;
    fs::remove(fresh, error);
    fs::create_symlink(target, fresh, error);
    if (!error) fs::rename(fresh, link, error);
    if (error) throw cannot_write(link, error.message());
}

// One spelling for each folder.
fs::path normal_folder(const fs::path& folder) {
    return (real_path(folder) / "").lexically_normal().parent_path();
}

// The outermost one on the way to `folder`. Empty if that is there.
fs::path first_missing(fs::path folder) {
    fs::path missing;
    for (std::error_code unreadable; folder.has_relative_path() && !fs::exists(folder, unreadable);
         folder = folder.parent_path())
        missing = folder;
    return missing;
}

void remove_if_there(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(fs::symlink_status(path, error))) return;
    fs::remove_all(path, error);
    if (error) throw cannot_write(path, error.message());
}

}  // namespace

fs::path extension_home(const Environment& environment) {
    return fs::absolute(environment.config_directory()) / "extension";
}

fs::path unpacked_extension(const Environment& environment) {
    return extension_home(environment) / "unpacked";
}

std::vector<fs::path> sockets_in(const fs::path& folder) {
    std::vector<fs::path> sockets = entries_of(folder);
    std::erase_if(sockets, [](const fs::path& entry) { return entry.extension() != ".sock"; });
    return sockets;
}

HostRegistration::HostRegistration(const Environment& environment, const fs::path& user_data_dir)
    : user_data_dir_(normal_folder(user_data_dir)),
      folder_(extension_home(environment) / "browsers" / short_digest(user_data_dir_.string())) {}

std::vector<HostRegistration> HostRegistration::find(const Environment& environment, const std::string& user_data_dir) {
    std::vector<HostRegistration> found;
    for (const fs::path& folder : entries_of(extension_home(environment) / "browsers")) {
        std::error_code damaged;
        const fs::path profile = fs::read_symlink(folder / "profile", damaged);
        if (!damaged && (user_data_dir.empty() || profile == normal_folder(user_data_dir)))
            found.emplace_back(environment, profile);
    }
    return found;
}

fs::path HostRegistration::manifest_file() const {
    return user_data_dir_ / "NativeMessagingHosts" / fmt::format("{}.json", host_name);
}

std::vector<fs::path> HostRegistration::sockets() const {
    return sockets_in(folder_);
}

bool HostRegistration::is_browser_running() const {
    return is_open_in_browser(user_data_dir_);
}

std::string HostRegistration::fault() const {
    std::error_code missing;
    if (!fs::is_regular_file(manifest_file(), missing) || read_file(manifest_file()) != manifest())
        return fmt::format("{} is missing or was changed.", manifest_file().string());
    if (access((folder_ / "host").c_str(), X_OK) != 0) return "The program has moved since it was registered.";
    return "";
}

void HostRegistration::write() const {
    make_directories(folder_);
    replace_link(folder_ / "profile", user_data_dir_);
    replace_link(folder_ / "host", own_executable());
    if (const fs::path made = first_missing(user_data_dir_); !made.empty()) replace_link(folder_ / "made", made);
    make_private_directory(user_data_dir_);
    make_directories(manifest_file().parent_path());
    write_atomically(manifest_file(), manifest());
}

void HostRegistration::remove() const {
    std::error_code none;
    const fs::path made = fs::read_symlink(folder_ / "made", none);
    for (const fs::path& profile : entries_of(user_data_dir_))
        remove_if_there(profile / "Local Extension Settings" / extension_id);
    remove_if_there(manifest_file());
    remove_if_there(folder_);
    // These go only if they are empty.
    rmdir(manifest_file().parent_path().c_str());
    if (made.empty()) return;
    for (fs::path folder = user_data_dir_; rmdir(folder.c_str()) == 0 && folder != made;) folder = folder.parent_path();
}

std::string HostRegistration::manifest() const {
    const Json fields{{"name", host_name},
                      {"description", "Connects browser-agent to its extension"},
                      {"path", (folder_ / "host").string()},
                      {"type", "stdio"},
                      {"allowed_origins", Json::array({extension_origin})}};
    return to_text(fields, 2) + '\n';
}

}  // namespace browser_agent
