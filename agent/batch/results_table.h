// The results of a batch as CSV, for a spreadsheet.
#pragma once

#include <string>

#include "agent/batch/job_file.h"
#include "agent/batch/results_file.h"

namespace browser_agent {

// A row for each result, in the order of the jobs. Results that are objects get a column for each key. The
// columns of the job file come last.
[[nodiscard]] std::string results_table(const ResultsFile& results, const JobFile& jobs);

}  // namespace browser_agent
