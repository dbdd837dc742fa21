// The kinds of file that the program writes where a user says, and how it knows one of its own.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/os/files.h"

namespace browser_agent {

enum class FileKind : std::uint8_t { Other, Login, Flow, Results, Table, Events, Report, Picture };

// Throws BadInput, naming `argument`, unless there is nothing at the path, or a file that is empty or of that kind.
void require_kind(std::string_view argument, const fs::path& path, FileKind kind);

}  // namespace browser_agent
