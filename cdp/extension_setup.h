// Installs and removes the extension, and finds which link to it is broken.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/os/environment.h"
#include "base/progress.h"

namespace browser_agent {

// In each of these, an empty `user_data_dir` stands for every browser.

struct InstalledExtension {
    std::filesystem::path folder;                 // To be loaded.
    std::vector<std::filesystem::path> browsers;  // Their own folders.
    bool is_any_running = false;
};

// Also repairs and upgrades. Throws BrowserUnavailable if it finds no browser, and FileSystem.
InstalledExtension install_extension(const Environment& environment, const std::string& user_data_dir);

// Has an older build that runs reload itself. Returns whether this build is connected before the deadline.
[[nodiscard]] bool wait_for_extension(const Environment& environment, const std::string& user_data_dir,
                                      const Progress& progress);

struct UninstalledExtension {
    std::vector<std::filesystem::path> browsers;
    bool was_running = false;  // Only then could it be taken out of its browser.
};

UninstalledExtension uninstall_extension(const Environment& environment, const std::string& user_data_dir,
                                         const Progress& progress);

struct ExtensionCheck {
    std::string name;
    bool ok = false;
    std::string detail;  // For a fault, with the remedy.
};

// Of the registration, the version and the connection.
[[nodiscard]] std::vector<ExtensionCheck> check_extension(const Environment& environment,
                                                          const std::string& user_data_dir, const Progress& progress);

}  // namespace browser_agent
