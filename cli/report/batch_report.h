// A batch's results file as one HTML page.
#pragma once

#include "base/log.h"
#include "base/os/files.h"

namespace browser_agent {

// As opposed to a run's folder, or a file in one.
[[nodiscard]] bool is_results_file(const fs::path& path);

// An empty `output` means the results file's name with .html. Returns where the page is. Throws BadInput if the file
// has no result. What is only damaged or missing is warned of, and left out.
[[nodiscard]] fs::path write_batch_report(const fs::path& results, const fs::path& output, const Log& log);

}  // namespace browser_agent
