#include "agent/batch/results_table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "agent/batch/csv.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_result_columns = 100;
// Excel starts a new row at what goes past its limit of 32,767 characters, where it could be run as a formula.
constexpr std::size_t longest_cell = 32'000;

std::string cell_of(const Json& value) {
    if (value.is_null()) return "";
    if (value.is_number() || value.is_boolean()) return to_text(value);
    return csv_cell(shorten(printable(value.is_string() ? value.get<std::string>() : to_text(value)), longest_cell));
}

std::vector<std::string> result_keys(const ResultsFile& results) {
    std::vector<std::string> keys;
    results.for_each([&](const Json& line) {
        if (!member(line, "result").is_object()) return;
        for (const auto& item : member(line, "result").items()) {
            if (keys.size() < most_result_columns && std::ranges::count(keys, item.key()) == 0)
                keys.push_back(item.key());
        }
    });
    return keys;
}

// The value of each column, by its heading.
Json row_of(const Json& line, const std::vector<std::string>& keys) {
    Json row;
    for (const char* name : {"id", "success", "result"}) row[name] = member(line, name);
    for (const std::string& key : keys) row["result." + key] = member(member(line, "result"), key);
    for (const char* name : {"stopReason", "possiblyActed", "task", "finalUrl", "durationMs"})
        row[name] = member(line, name);
    for (const char* name : {"inputTokens", "outputTokens"}) row[name] = member(member(line, "usage"), name);
    // Sums of prices end in digits such as 0.00030000000000000003.
    const Json& cost = member(member(line, "usage"), "costUsd");
    row["costUsd"] = cost.is_number() ? Json(std::round(cost.get<double>() * 1e9) / 1e9) : cost;
    row["runDir"] = member(line, "runDir");
    return row;
}

std::string line_of(const Json& values) {
    std::vector<std::string> cells;
    for (const Json& value : values) cells.push_back(cell_of(value));
    return join(cells, ",") + "\r\n";
}

}  // namespace

std::string results_table(const ResultsFile& results, const JobFile& jobs) {
    const auto keys = result_keys(results);
    std::map<std::string, std::string> rows;
    results.for_each([&](const Json& line) { rows[id_of(line)] = line_of(row_of(line, keys)); });

    const Json empty_row = row_of(nullptr, keys);
    Json headings;
    for (const auto& column : empty_row.items()) headings.push_back(column.key());
    std::string text = "\xEF\xBB\xBF" + line_of(headings);  // Without the mark, Excel does not read UTF-8.
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        if (const auto row = rows.extract(jobs.at(index).id)) text += row.mapped();
    }
    for (const auto& [id, row] : rows) text += row;
    return text;
}

}  // namespace browser_agent
