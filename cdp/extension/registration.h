// Tells a browser where our native host is, and remembers which browsers were told.
//
// Each browser has a folder of ours with two links: `host` to this program, and `profile` to the browser's own folder.
// The browser starts the program through the first, and the host puts its socket beside it. So the two find each other
// whatever environment the browser has. A third link, `made`, leads to the first folder that had to be made for it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/os/environment.h"

namespace browser_agent {

// Holds the extension and the registrations. It is the owner's alone.
[[nodiscard]] std::filesystem::path extension_home(const Environment& environment);
// The folder to load.
[[nodiscard]] std::filesystem::path unpacked_extension(const Environment& environment);

class HostRegistration {
public:
    HostRegistration(const Environment& environment, const std::filesystem::path& user_data_dir);

    // Those that were written, or of these the one for `user_data_dir` if that is not empty.
    [[nodiscard]] static std::vector<HostRegistration> find(const Environment& environment,
                                                            const std::string& user_data_dir);

    [[nodiscard]] const std::filesystem::path& user_data_dir() const { return user_data_dir_; }
    [[nodiscard]] std::filesystem::path manifest_file() const;
    // Of running hosts, and of killed ones.
    [[nodiscard]] std::vector<std::filesystem::path> sockets() const;
    [[nodiscard]] bool is_browser_running() const;
    // Why the browser could not start the host, as a sentence. Empty if it could.
    [[nodiscard]] std::string fault() const;

    // Throws FileSystem.
    void write() const;
    // Also removes the person's answers, which the browser keeps for the extension in each profile.
    void remove() const;

private:
    [[nodiscard]] std::string manifest() const;

    std::filesystem::path user_data_dir_;
    std::filesystem::path folder_;
};

[[nodiscard]] std::vector<std::filesystem::path> sockets_in(const std::filesystem::path& folder);

}  // namespace browser_agent
