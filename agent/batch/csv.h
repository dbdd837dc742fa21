// Rows of CSV, read and written.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace browser_agent {

struct CsvRow {
    std::vector<std::string> cells;
    std::size_t length = 0;  // In the text, with its line end.
};

// The row that the text starts with. Every line must end in a line feed. Throws BadInput for quotes that do not pair.
[[nodiscard]] CsvRow first_csv_row(std::string_view text, char delimiter);

// Quoted, and with an apostrophe before what a spreadsheet would run as a formula.
[[nodiscard]] std::string csv_cell(std::string_view text);

}  // namespace browser_agent
