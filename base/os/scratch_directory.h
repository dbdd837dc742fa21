// A private temporary folder that does not outlive its owner for long, even after SIGKILL.
#pragma once

#include <filesystem>

#include "base/os/descriptor.h"

namespace browser_agent {

// The folder is locked while in use. Making one removes the unlocked ones that killed processes left in `parent`.
class ScratchDirectory {
public:
    explicit ScratchDirectory(const std::filesystem::path& parent);
    ScratchDirectory(const ScratchDirectory&) = delete;
    ScratchDirectory& operator=(const ScratchDirectory&) = delete;
    ~ScratchDirectory();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    Descriptor lock_;
};

}  // namespace browser_agent
