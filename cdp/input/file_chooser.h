// File inputs, and the choosers that they would open.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cdp/tab.h"

namespace browser_agent {

struct FileInput {
    std::string session;
    int backend_node_id = 0;
};

// The input whose chooser the current action has opened, or opens before the deadline.
[[nodiscard]] std::optional<FileInput> opened_chooser(Tab& tab, const Progress& progress);

void give_files(Tab& tab, const FileInput& input, const std::vector<std::string>& paths, const Progress& progress);

}  // namespace browser_agent
