// A job file that is a table: its delimiter, its header and its rows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agent/batch/job_row.h"

namespace browser_agent {

struct JobTable {
    // The header is the row near the top that has a task column or all the `wanted` ones. What is above it is a title.
    [[nodiscard]] static JobTable find(std::string_view text, const std::vector<std::string>& wanted);

    // The row that the text starts with. Throws BadInput.
    [[nodiscard]] JobRow first_row(std::string_view text) const;

    char delimiter = ',';
    std::vector<std::string> columns;
    std::size_t body_start = 0;
};

}  // namespace browser_agent
