// Reading a run's folder, which may have been moved, cut short by a kill, damaged, or made by a stranger.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/os/files.h"

namespace browser_agent {

struct PastRun {
    fs::path folder;
    std::vector<Json> events;          // Objects, whose members may be of any type.
    std::vector<std::string> notices;  // What is missing from the report, and why.
};

// What events.jsonl lacks is taken from result.json. Throws BadInput if neither tells anything.
[[nodiscard]] PastRun read_past_run(const fs::path& folder_or_file);

// Nothing unless it is a plain file: a link could lead anywhere on the disk, and a pipe would never end.
[[nodiscard]] std::optional<std::uintmax_t> plain_file_size(const fs::path& path);

// Null unless it is a plain file that holds JSON.
[[nodiscard]] Json json_in(const fs::path& path);

// The member if it is a list, else an empty one.
[[nodiscard]] const Json& list_at(const Json& object, std::string_view key);

}  // namespace browser_agent
