// The files that the operator has offered for upload.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace browser_agent {

// Up to `most` of them, for the prompt. Throws BadInput if something offered does not exist.
[[nodiscard]] std::vector<std::filesystem::path> offered_files(const std::vector<std::string>& offered,
                                                               std::size_t most);

// The real path of an offered file, which may be named relative to what was offered. Throws NotPermitted.
[[nodiscard]] std::filesystem::path resolve_upload(const std::vector<std::string>& offered, const std::string& path);

}  // namespace browser_agent
