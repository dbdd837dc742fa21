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
// The same apostrophes in a whole table, whichever delimiter a spreadsheet takes it to have. Nothing else changes.
[[nodiscard]] std::string without_formulas(std::string_view table);
// A cell's value without such an apostrophe.
[[nodiscard]] std::string_view without_formula_guard(std::string_view cell);
// Exports write ="007" so that a spreadsheet keeps the zeros.
[[nodiscard]] std::string without_zero_guard(std::string_view cell);

}  // namespace browser_agent
