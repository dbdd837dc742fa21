// Where `tab` commands find the background process of a named browser: a socket and a lock in a private folder.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/descriptor.h"
#include "base/os/environment.h"

namespace browser_agent::tab {

inline constexpr std::string_view default_browser_name = "default";

class DaemonAddress {
public:
    // Makes the folder. Throws BadInput for a bad name, and FileSystem if the folder is not this user's alone.
    DaemonAddress(const Environment& environment, std::string name);

    [[nodiscard]] const std::string& name() const { return name_; }
    // Of all the browsers that are running.
    [[nodiscard]] std::vector<std::string> running_names() const;

    // Whoever holds it is the background process, or is starting it. Closed if another holds it.
    [[nodiscard]] Descriptor try_lock() const { return try_lock(name_); }
    // Closed if nobody listens.
    [[nodiscard]] Descriptor connect() const;
    // For the holder of the lock.
    [[nodiscard]] Descriptor listen() const;
    void remove_socket() const;
    // Emptied, for the messages of the background process. Closed if it cannot be made.
    [[nodiscard]] Descriptor open_log() const;

private:
    [[nodiscard]] Descriptor try_lock(const std::string& name) const;
    [[nodiscard]] std::string inside(const std::string& file) const;

    std::string name_;
    Descriptor folder_;
    std::filesystem::path path_;
};

}  // namespace browser_agent::tab
