// Starts the reader (documents/main.cpp), which parses a file in a process of its own.
#pragma once

#include <memory>
#include <string>

#include "base/json.h"
#include "base/os/environment.h"
#include "base/os/files.h"
#include "base/os/scratch_directory.h"
#include "base/progress.h"

namespace browser_agent {

// A file that a run may read.
struct NamedPath {
    std::string name;  // As a model knows it.
    fs::path path;
};

struct ReaderOutput {
    std::shared_ptr<ScratchDirectory> folder;  // Keeps `path`, which is not redacted and so stays out of the run's.
    fs::path path;
    Json facts;
};

// Throws ToolFailed for a damaged or locked file, and ResourceLimit for one that takes too much.
[[nodiscard]] ReaderOutput run_reader(const std::string& job, const NamedPath& file, const std::string& argument,
                                      const Environment& environment, const Progress& progress);

}  // namespace browser_agent
