// The files that the operator has offered for upload.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace browser_agent {

// Offered files, by their real paths.
struct Upload {
    std::vector<std::filesystem::path> named;  // Files and folders.
    std::vector<std::filesystem::path> files;  // With each folder's files in its place.
    std::uintmax_t bytes = 0;

    [[nodiscard]] bool is_one_folder() const { return named.size() == 1 && named != files; }
};

// A path may be relative to what was offered. Throws NotPermitted, also for a folder that holds anything else, and
// InvalidAction for one that is empty or too full.
[[nodiscard]] Upload resolve_upload(const std::vector<std::string>& offered, const std::vector<std::string>& paths);

}  // namespace browser_agent
