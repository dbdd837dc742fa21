#include "agent/files/table_layout.h"

#include <algorithm>
#include <map>
#include <utility>

#include "agent/files/csv.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t sample_rows = 200;
constexpr std::string_view delimiter_line = "sep=";

std::vector<Cells> first_rows(std::string_view text, char delimiter) {
    std::vector<Cells> rows;
    try {
        while (rows.size() < sample_rows && !text.empty()) {
            CsvRow row = first_csv_row(text, delimiter);
            text.remove_prefix(row.length);
            rows.push_back(std::move(row.cells));
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
        // Quotes pair only with the right delimiter, so the rows up to here are all that speak for this one.
    }
    return rows;
}

bool is_filled(const std::string& cell) {
    return !trim(cell).empty();
}

// Years head columns.
bool is_amount(const std::string& cell) {
    std::string_view text = trim(cell);
    if (text.size() == 4 && text >= "1900" && text < "2200" && text.find_first_of(".,") == std::string_view::npos)
        return false;
    if (text.starts_with('-')) text.remove_prefix(1);
    return text.find_first_of("0123456789") == 0 && text.find_first_not_of("0123456789.,") == std::string_view::npos;
}

// The widest that two rows are, so that one stray delimiter does not count. The last column may have only a heading.
std::size_t table_width(const std::vector<Cells>& rows) {
    std::vector<std::size_t> extents;
    std::size_t above = 0;
    for (const Cells& row : rows) {
        if (extent_of(row) == 0) continue;
        extents.push_back(std::max(extent_of(row), row.size() >= above ? above : 0));
        above = extent_of(row);
    }
    std::ranges::sort(extents, std::greater());
    return extents.empty() ? 0 : extents[std::min<std::size_t>(1, extents.size() - 1)];
}

// Headings with gaps between them, over a fuller row of words, over amounts.
bool groups_columns(std::vector<Cells>::const_iterator row, std::vector<Cells>::const_iterator end) {
    if (end - row < 3 || row->size() < 2) return false;
    const Cells& below = row[1];
    const bool has_gap =
        !std::all_of(row->begin() + 1,
                     row->begin() + static_cast<std::ptrdiff_t>(std::max<std::size_t>(1, extent_of(*row))), is_filled);
    return has_gap && std::ranges::count_if(below, is_filled) > std::ranges::count_if(*row, is_filled) &&
           std::ranges::none_of(below, is_amount) && std::ranges::any_of(row[2], is_amount);
}

}  // namespace

std::size_t extent_of(const Cells& cells) {
    return cells.rend() - std::find_if(cells.rbegin(), cells.rend(), is_filled);
}

char delimiter_of(std::string_view text) {
    if (text.starts_with(delimiter_line) && text.find('\n') == delimiter_line.size() + 1)
        return text[delimiter_line.size()];
    char best = ',';
    std::size_t most_rows = 0;
    // The comma is last, and loses a tie: it also stands in decimals, which the others do not.
    for (const char delimiter : {'\t', ';', '|', ','}) {
        std::map<std::size_t, std::size_t> rows_by_width;
        for (const Cells& row : first_rows(text, delimiter)) {
            if (row.size() > 1 && ++rows_by_width[row.size()] > most_rows) {
                most_rows = rows_by_width[row.size()];
                best = delimiter;
            }
        }
    }
    // One column, with a delimiter in a value here and there.
    const auto lines = first_rows(text, best);
    const auto is_whole = [](const Cells& row) { return row.size() == 1; };
    return most_rows == 1 && std::ranges::count_if(lines, is_whole) > 1 ? ',' : best;
}

std::optional<std::size_t> header_row_of(std::string_view text, char delimiter) {
    const std::vector<Cells> rows = first_rows(text, delimiter);
    const std::size_t width = table_width(rows);
    // A title is one cell, a label with its value, or a few headings over groups of columns.
    const auto header = std::ranges::find_if(rows, [&](const Cells& row) {
        const auto filled = static_cast<std::size_t>(std::ranges::count_if(row, is_filled));
        if (filled == 0 || row[0].starts_with(delimiter_line)) return false;
        return extent_of(row) >= width ? 2 * filled >= width : filled > std::max<std::size_t>(2, (width + 1) / 2);
    });
    if (width == 0) return trim(text).empty() || !rows.empty() ? 0 : 1;
    if (header == rows.end() || std::ranges::any_of(*header, is_amount)) return std::nullopt;
    return header - rows.begin() + (groups_columns(header, rows.end()) ? 2 : 1);
}

}  // namespace browser_agent
