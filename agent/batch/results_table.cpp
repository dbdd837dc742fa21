#include "agent/batch/results_table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "agent/files/csv.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_result_columns = 100;
constexpr std::size_t most_input_columns = 1000;
// Excel starts a new row at what goes past its limit of 32,767 characters, where it could be run as a formula.
constexpr std::size_t longest_cell = 32'000;

std::string cell_of(const Json& value) {
    if (value.is_null()) return "";
    if (value.is_number() || value.is_boolean()) return to_text(value);
    return csv_cell(shorten(printable(plain_text(value)), longest_cell));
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
    for (const char* name : {"runDir", "doneBy"}) row[name] = member(line, name);
    const auto warnings = warnings_of(line);
    row["warnings"] = warnings.empty() ? Json() : Json(join(warnings, "\n"));
    return row;
}

NamedValues named_inputs_of(const JobRow& row) {
    NamedValues inputs = row.variables;
    for (const auto& field : row.fields) {
        if (!field.first.empty() && !same_name(field.first, "id")) inputs.push_back(field);
    }
    return inputs;
}

std::vector<std::string> input_names(const JobFile& jobs) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        for (const auto& [name, value] : named_inputs_of(jobs.row(index))) {
            if (names.size() < most_input_columns && std::ranges::count(names, name) == 0) names.push_back(name);
        }
    }
    return names;
}

std::string cells_of(const Json& values) {
    std::vector<std::string> cells;
    for (const Json& value : values) cells.push_back(cell_of(value));
    return join(cells, ",");
}

// The end of a line, after the result's own cells.
std::string input_cells(const NamedValues& inputs, const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        const auto found = std::ranges::find(inputs, name, &NamedValues::value_type::first);
        text += ',' + (found == inputs.end() ? "" : cell_of(found->second));
    }
    return text + "\r\n";
}

}  // namespace

std::string results_table(const ResultsFile& results, const JobFile& jobs) {
    const auto keys = result_keys(results);
    const auto names = input_names(jobs);
    std::map<std::string, std::string> rows;
    results.for_each([&](const Json& line) { rows[id_of(line)] = cells_of(row_of(line, keys)); });

    const Json empty_row = row_of(nullptr, keys);
    Json headings;
    for (const auto& column : empty_row.items()) headings.push_back(column.key());
    for (const std::string& name : names) headings.push_back(empty_row.contains(name) ? "input." + name : name);
    std::string text = "\xEF\xBB\xBF" + cells_of(headings) + "\r\n";  // Without the mark, Excel does not read UTF-8.
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        if (const auto row = rows.extract(jobs.at(index).id))
            text += row.mapped() + input_cells(named_inputs_of(jobs.row(index)), names);
    }
    for (const auto& [id, row] : rows) text += row + input_cells({}, names);
    return text;
}

}  // namespace browser_agent
