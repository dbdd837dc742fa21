// A batch as a person follows it: a line for each job, a progress bar and a summary.
#pragma once

#include <string>

#include "agent/batch/batch.h"
#include "base/progress.h"
#include "cli/terminal/styled_text.h"

namespace browser_agent {

// How far a batch has come since this program started on it.
struct BatchPace {
    [[nodiscard]] double jobs_a_minute() const;

    Tally tally;
    std::size_t finished_earlier = 0;
    Duration elapsed{};
};

[[nodiscard]] StyledText job_line(const std::string& id, const Json& result);
[[nodiscard]] StyledText progress_bar(const BatchPace& pace, std::size_t columns);
[[nodiscard]] std::string summary_text(const BatchPace& pace);
[[nodiscard]] Json summary_json(const BatchPace& pace);

}  // namespace browser_agent
