// The files that a command's options and arguments name, checked so that a slip of the hand destroys none.
#pragma once

#include <string>
#include <vector>

#include "cli/invocation/command.h"
#include "cli/invocation/file_kinds.h"

namespace browser_agent {

struct NamedFile {
    std::string name;  // Of its flag or argument.
    fs::path path;     // Empty if none was given.
    FileKind kind = FileKind::Other;
    bool is_output = false;
};

// Refuses an output that shares its path with another file or folder, that would go over a file of another kind, or
// that cannot be written. Then makes the folders that the outputs go in. Throws BadInput or FileSystem.
// `files` are those that only the command can tell.
void prepare_outputs(const Invocation& invocation, std::vector<NamedFile> files = {});

}  // namespace browser_agent
