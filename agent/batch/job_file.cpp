#include "agent/batch/job_file.h"

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "base/text.h"
#include "base/text/encoding.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_row = std::size_t{256} << 10;
constexpr std::size_t longest_id = 200;
constexpr std::size_t fingerprint_bytes = 8;

// UTF-8 in which every line ends in a line feed.
std::string decoded_jobs(std::string bytes, const std::string& name, const std::string& encoding) {
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw Error(Code::BadInput, "{} is a workbook or an archive. Save its sheet as CSV.", name);
    constexpr std::string_view remedy =
        "Save the file as UTF-8 (\"CSV UTF-8\" in Excel), or name its encoding, as in --encoding windows-1252.";
    std::string text = replace_all(decode_text(std::move(bytes), name, encoding, remedy), "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

bool is_json_lines(std::string_view text, const std::string& name) {
    const std::string extension = ascii_lower(std::filesystem::path(name).extension().string());
    if (extension == ".jsonl" || extension == ".ndjson" || extension == ".json") return true;
    // Not a header such as {item} or [id].
    const std::string_view start = trim(text);
    const auto inside = start.find_first_not_of("{[ \t\n");
    return inside > 0 && inside != std::string_view::npos && start[inside] == '"';
}

std::string field_of(const JobRow& row, std::string_view name) {
    return std::string(trim(value_named(row.fields, name).value_or("")));
}

bool has_empty_value(const Task& task) {
    return std::ranges::any_of(task.variables, [](const auto& variable) { return variable.second.empty(); });
}

// Run as a job, it would order the sum of all the quantities.
bool is_totals_row(const JobRow& row, const Task& task) {
    const auto is_label = [](const auto& field) {
        const std::string text = ascii_lower(field.second.substr(0, field.second.find(':')));
        return text == "total" || text == "totals" || text == "grand total" || text == "sum";
    };
    return has_empty_value(task) && std::ranges::any_of(row.fields, is_label);
}

// As in ",(kg),-" under a header.
bool is_units_row(const Task& task) {
    const auto is_unit = [](const auto& variable) {
        const std::string& value = variable.second;
        return value.find_first_not_of('-') == std::string::npos || (value.starts_with('(') && value.ends_with(')')) ||
               (value.starts_with('[') && value.ends_with(']'));
    };
    return has_empty_value(task) && std::ranges::all_of(task.variables, is_unit);
}

// The common task is left out, so that its wording can be improved before a batch goes on.
std::string fingerprint_of(const JobRow& row, const Task& task) {
    Json values = Json::array();
    for (const auto& [name, value] : task.variables) values.push_back(Json::array({name, value}));
    return sha256_hex(to_text(Json::array({field_of(row, "task"), task.start_url, values})), 2 * fingerprint_bytes);
}

Error lack_of(const std::string& variable, const JobRow& row) {
    std::vector<std::string> names;
    for (const NamedValues* values : {&row.fields, &row.variables}) {
        for (const auto& [name, value] : *values) names.push_back(name);
    }
    return {Code::BadInput, "there is no value for {{{}}}. The row has: {}.", variable,
            shorten(join(names, ", "), 300)};
}

}  // namespace

JobFile::JobFile(std::string bytes, const std::string& name, JobTemplate common, const Log& log,
                 const std::string& encoding)
    : common_(std::move(common)), text_(decoded_jobs(std::move(bytes), name, encoding)) {
    if (!is_json_lines(text_, name)) {
        auto columns = variables_needed_by({common_.task});
        std::erase_if(columns,
                      [&](const std::string& column) { return find_variable(common_.values, column) != nullptr; });
        table_ = JobTable::find(text_, columns);
    }
    std::unordered_map<std::string, std::size_t> start_by_id;
    std::vector<std::size_t> incomplete;
    for (std::size_t offset = table_ ? table_->body_start : 0; offset < text_.size();) {
        try {
            const JobRow row = row_at(offset);
            if (!row.fields.empty()) {
                const Job job = job_of(row, size());
                check_job(job, row);
                if (const auto [other, is_new] = start_by_id.emplace(job.id, offset); !is_new) {
                    throw Error(Code::BadInput, "the id {} is also that of line {}. Give each job its own.",
                                in_quotes(job.id), line_at(other->second));
                }
                starts_.push_back(offset);
                if (has_empty_value(job.task)) incomplete.push_back(offset);
            }
            offset += row.length;
        } catch (const Error& error) {
            throw Error(Code::BadInput, "{}:{}: {}", name, line_at(offset), error.what());
        }
    }
    if (starts_.empty())
        throw Error(Code::BadInput, "{} has no jobs. It needs a header and rows, or a JSON object a line.", name);
    if (!incomplete.empty()) {
        log.warn("{}:{}: a value that the task uses is empty, as in {} of the rows in all.", name,
                 line_at(incomplete[0]), incomplete.size());
    }
}

std::size_t JobFile::line_at(std::size_t offset) const {
    return 1 + std::ranges::count(std::string_view(text_).substr(0, offset), '\n');
}

JobRow JobFile::row_at(std::size_t offset) const {
    const std::string_view text = std::string_view(text_).substr(offset, longest_row);
    if (!contains(text, "\n")) throw Error(Code::BadInput, "the row is longer than {} KiB.", longest_row >> 10);
    return table_ ? table_->first_row(text) : first_json_row(text);
}

std::vector<std::string> JobFile::variables_needed_by(const Task& task) const {
    std::vector<std::string> names = variables_in(task.text);
    if (task.start_url.empty()) std::ranges::move(variables_in(common_.start_url), std::back_inserter(names));
    if (task.text == common_.task) std::ranges::copy(common_.variables, std::back_inserter(names));
    return names;
}

Job JobFile::job_of(const JobRow& row, std::size_t index) const {
    Job job{field_of(row, "id"), {.text = field_of(row, "task"), .start_url = field_of(row, "startUrl")}};
    Task& task = job.task;
    if (job.id.empty()) job.id = std::to_string(index + 1);
    // With "Add the to-do {task}", that column is text to enter, and not something to do.
    const auto is_task = [](const std::string& name) { return same_name(name, "task"); };
    if (table_ && !task.text.empty() && std::ranges::any_of(variables_in(common_.task), is_task)) task.text.clear();
    // A row that is only a task is no template, and its braces are just text.
    const bool is_literal = !task.text.empty() && row.variables.empty() &&
                            std::ranges::all_of(row.fields, is_job_field, &NamedValues::value_type::first);
    if (task.text.empty()) task.text = common_.task;
    if (task.text.empty()) throw Error(Code::BadInput, "the job has no task. Give it one, or give --task for all.");
    for (const std::string& name : variables_needed_by(task)) {
        auto value = value_named(row.variables, name);
        if (!value) value = value_named(row.fields, name);
        if (const std::string* common = find_variable(common_.values, name); common && value.value_or("").empty())
            value = *common;
        if (value) task.variables[name] = std::move(*value);
        if (!value && (!is_literal || !contains(task.text, name))) throw lack_of(name, row);
    }
    job.fingerprint = fingerprint_of(row, task);
    return job;
}

void JobFile::check_job(const Job& job, const JobRow& row) const {
    const Variables& variables = job.task.variables;
    if (size() == most_jobs) throw Error(Code::BadInput, "a file can have {} jobs. Split it.", most_jobs);
    if (job.id.size() > longest_id || printable(job.id) != job.id || contains(job.id, "\n"))
        throw Error(Code::BadInput, "an id must be one line of at most {} bytes.", longest_id);
    if (!variables.empty() && std::ranges::all_of(variables, [](const auto& entry) { return entry.second.empty(); }))
        throw Error(Code::BadInput, "the value for {{{}}} is empty.", variables.begin()->first);
    if (is_totals_row(row, job.task)) throw Error(Code::BadInput, "this looks like a row of totals. Delete it.");
    if (table_ && size() == 0 && is_units_row(job.task))
        throw Error(Code::BadInput, "this looks like a row of units. Delete it.");
    // A table may have columns for its readers. A key that nothing uses is a mistake, or an attempt at an option.
    for (const auto& field : row.fields) {
        const auto is_it = [&](const auto& variable) { return same_name(variable.first, field.first); };
        if (table_ || is_job_field(field.first) || std::ranges::any_of(variables, is_it)) continue;
        throw Error(Code::BadInput, "{} is not part of a job, which has id, task, startUrl and vars, and no options.",
                    in_quotes(shorten(field.first, 60)));
    }
    common_.check(job.task);
}

}  // namespace browser_agent
