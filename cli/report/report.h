// A run's folder as one HTML file that needs nothing else.
#pragma once

#include "agent/record/events.h"
#include "base/log.h"
#include "base/os/files.h"
#include "config/options.h"

namespace browser_agent {

// `run` is the folder, or a file in it. An empty `output` means report.html there. Returns where the page is.
// Throws BadInput if nothing can be told of the run. What is only damaged or too large is warned of, and left out.
[[nodiscard]] fs::path write_report(const fs::path& run, const fs::path& output, const Log& log);

// With the option `report`, also writes the report of each run that ends. `listener` may be empty.
[[nodiscard]] RunListener with_report(RunListener listener, const Options& options, const Log& log);

}  // namespace browser_agent
