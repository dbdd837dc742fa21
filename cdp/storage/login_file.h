// The file of `saveStorageState`, which any number of runs may update side by side.
#pragma once

#include <string>

#include "base/os/files.h"
#include "base/progress.h"
#include "cdp/storage/login_merge.h"

namespace browser_agent {

class LoginFile {
public:
    // Before the browser's work begins.
    explicit LoginFile(const Options& options);

    // Whether a storage state can take the place of this text without loss. Not so for the exports of other programs.
    [[nodiscard]] static bool is_of_its_kind(const std::string& text);

    // Merges the change into what the file holds now. A later call takes what has changed since.
    // Throws FileSystem or BadInput, and the file is then as it was.
    void update(const StorageChange& change, const Progress& progress);

private:
    fs::path path_;
    bool has_other_source_;
    bool is_updated_ = false;
    fs::file_time_type written_at_start_;
};

}  // namespace browser_agent
