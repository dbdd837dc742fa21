#include "agent/batch/job_table.h"

#include <algorithm>
#include <tuple>

#include "agent/files/csv.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr int most_lines_above_header = 30;
constexpr std::size_t longest_header = std::size_t{64} << 10;

bool has_content(const std::string& cell) {
    return !trim(cell).empty();
}

// Greater for a likelier header. A title may be one wanted name, but is narrower than the header under it.
// A job must not outrank its header by a value such as "Task", or by filling a column that has no name.
std::tuple<int, long> rank_of(const std::vector<std::string>& cells, const std::vector<std::string>& wanted) {
    const auto has = [&](std::string_view name) {
        return std::ranges::any_of(cells, [&](const std::string& cell) { return same_name(cell, name); });
    };
    const bool has_all = !wanted.empty() && std::ranges::all_of(wanted, has);
    const bool has_some = std::ranges::any_of(wanted, has) || std::ranges::any_of(cells, is_job_field);
    const long filled = std::ranges::count_if(cells, has_content);
    const long width = cells.rend() - std::find_if(cells.rbegin(), cells.rend(), has_content);
    return {int{has_all} + int{has_all || has("task")} + int{has_some}, filled > 1 ? width : filled};
}

}  // namespace

JobTable JobTable::find(std::string_view text, const std::vector<std::string>& wanted) {
    JobTable best;
    std::tuple<int, long> best_rank;
    std::size_t best_start = 0;
    std::size_t start = 0;
    for (int line = 0; line <= most_lines_above_header && start < text.size(); ++line) {
        for (const char delimiter : {',', ';', '\t', '|'}) {
            CsvRow row;
            try {
                row = first_csv_row(text.substr(start, longest_header), delimiter);
            } catch (const Error&) {
                continue;  // Quotes pair only with the right delimiter, and a title's need not at all.
            }
            const auto rank = rank_of(row.cells, wanted);
            // Without a known name, nothing shows that a later row is anything but a job.
            const bool may_be_header = std::get<0>(rank) > 0 || best.columns.empty() || start == best_start;
            if (!may_be_header || rank <= best_rank) continue;
            best = {delimiter, std::move(row.cells), start + row.length};
            best_rank = rank;
            best_start = start;
        }
        start = text.find('\n', start) + 1;
    }
    while (!best.columns.empty() && !has_content(best.columns.back())) best.columns.pop_back();
    return best;
}

JobRow JobTable::first_row(std::string_view text) const {
    CsvRow read = first_csv_row(text, delimiter);
    JobRow row{.length = read.length};
    auto& cells = read.cells;
    while (cells.size() > columns.size() && !has_content(cells.back())) cells.pop_back();
    // Files that were joined have the header again.
    if (std::ranges::none_of(cells, has_content) || std::ranges::equal(cells, columns, same_name)) return row;
    if (cells.size() != columns.size()) {
        throw Error(Code::BadInput, "the row has {}, and the header {}. {}", counted(cells.size(), "value"),
                    columns.size(),
                    cells.size() < columns.size() ? "Give every column a value, if only an empty one."
                                                  : "Put quotes around a value that holds the delimiter.");
    }
    for (std::size_t column = 0; column < columns.size(); ++column)
        row.fields.emplace_back(columns[column], without_zero_guard(cells[column]));
    return row;
}

}  // namespace browser_agent
