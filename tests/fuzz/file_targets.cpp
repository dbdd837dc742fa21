// The files that users hand to the program.
#include <fmt/format.h>

#include <set>
#include <string>

#include "agent/batch/job_file.h"
#include "agent/files/csv.h"
#include "agent/flow/flow_file.h"
#include "base/text.h"
#include "base/text/encoding.h"
#include "cdp/storage/storage_state.h"
#include "config/env_file.h"
#include "tests/fuzz/targets.h"

namespace browser_agent::fuzz {
namespace {

void check_jobs_with(std::string_view input, const JobTemplate& common) {
    const auto file = unless_refused(Code::BadInput, [&] { return JobFile(std::string(input), "jobs", common, {}); });
    if (!file) return;
    require(file->size() > 0, "a file has a job");
    std::set<std::string> ids;
    for (std::size_t index = 0; index < file->size(); ++index) {
        const Job job = file->at(index);
        require(!job.id.empty() && ids.insert(job.id).second, "each job has an id of its own");
        require(!job.task.text.empty(), "each job has a task");
        require(is_utf8(job.id + job.task.start_url + expand(job.task.text, job.task.variables)), "a job is UTF-8");
    }
}

void check_jobs(std::string_view input) {
    check_jobs_with(input, {});
    check_jobs_with(input, {.task = "Order {item}"});
    const std::string text(input);
    const auto cells = first_csv_row(csv_cell(text) + '\n', ',').cells;
    require(cells.size() == 1 && (cells[0] == text || cells[0] == "'" + text), "any text makes one cell");
}

void check_cookies(std::string_view input) {
    const auto state = unless_refused(Code::BadInput, [&] {
        const std::string text = decode_text(std::string(input), "file");
        return StorageState::parse(text, "file");
    });
    if (!state) return;
    for (const Cookie& cookie : state->cookies) {
        require(is_utf8(cookie.name + cookie.value + cookie.domain + cookie.path), "a cookie is UTF-8");
        require(Cookie::from_json(cookie.for_protocol()).domain == cookie.domain, "a cookie stays with its domain");
    }
    const std::string saved = state->text();
    const StorageState loaded = StorageState::parse(saved, "saved");
    require(loaded.cookies.size() == state->cookies.size() && loaded.text() == saved, "a state loads as it was saved");
}

void check_flow(std::string_view input) {
    const auto flow = unless_refused(Code::BadInput, [&] { return parse_flow(input, "flow"); });
    if (flow) require(parse_flow(flow_text(*flow), "saved") == *flow, "a flow loads as it was saved");
}

std::string double_quoted(std::string_view value) {
    std::string written;
    for (const char byte : value) {
        if (byte == '"' || byte == '\\' || byte == '\r') written += '\\';
        written += byte == '\r' ? 'r' : byte;
    }
    return '"' + written + '"';
}

void check_env(std::string_view input) {
    if (const auto file = unless_refused(Code::BadInput, [&] { return parse_env_file(input, "file"); })) {
        for (const auto& [name, value] : file->variables) require(is_variable_name(name), "each name is valid");
    }
    const Environment quoted = parse_env_file(fmt::format("A={}\n", double_quoted(input)), "file");
    require(quoted.variables.size() == 1 && quoted.variables.at("A") == input, "any value can be quoted");
}

}  // namespace

std::vector<Target> file_targets() {
    return {{"jobs", check_jobs}, {"cookies", check_cookies}, {"flow", check_flow}, {"env", check_env}};
}

}  // namespace browser_agent::fuzz
