#include "cli/report/batch_report.h"

#include <algorithm>
#include <fstream>
#include <numeric>

#include "agent/batch/failure_cause.h"
#include "agent/batch/results_file.h"
#include "agent/record/run_result.h"
#include "base/net/url.h"
#include "base/text.h"
#include "cli/invocation/file_kinds.h"
#include "cli/report/page.h"
#include "cli/report/past_run.h"
#include "cli/report/thumbnails.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_rows = 100'000;
constexpr std::size_t longest_text = 1000;
constexpr std::size_t longest_label = 300;
constexpr std::size_t most_warnings = 10;
constexpr std::size_t most_pictures = 1000;
constexpr std::size_t most_large_pictures = 100;
constexpr int large_picture_width = 1280;
constexpr int small_picture_width = 400;

struct PastBatch {
    Json rows = Json::array();
    std::vector<fs::path> folders;  // For each row. Empty where its run's folder is not on this machine.
    Usage usage;
    std::vector<std::string> notices;
};

// Where it was written, or beside the results if both were moved.
fs::path folder_of(const Json& result, const fs::path& results) {
    const fs::path written = text_at(result, "runDir");
    if (written.empty()) return {};
    const fs::path moved = results.parent_path() / written.parent_path().filename() / written.filename();
    for (const fs::path& candidate : {moved, results.parent_path() / written}) {
        if (plain_file_size(candidate / "result.json")) return real_path(candidate);
    }
    return {};
}

Json row_of(const Json& result) {
    const bool succeeded = flag_at(result, "success");
    const auto usage = member(result, "usage").get<Usage>();
    std::vector<std::string> warnings = warnings_of(result);
    warnings.resize(std::min(warnings.size(), most_warnings));
    for (std::string& warning : warnings) warning = shorten(warning, longest_text);
    const Json& said = member(result, "result");
    Json row{{"id", shorten(id_of(result), longest_label)},
             {"outcome", succeeded ? "done" : (is_in_doubt(result) ? "doubt" : "failed")},
             {"cause", succeeded ? "" : words_for(cause_of(result))},
             {"task", shorten(text_at(result, "task"), longest_text)},
             {"result", shorten(text_at(result, "result", said.is_null() ? "" : to_text(said)), longest_text)},
             {"warnings", warnings},
             {"possiblyActed", flag_at(result, "possiblyActed")},
             {"durationMs", count_at(result, "durationMs")},
             {"tokens", usage.input_tokens + usage.output_tokens},
             {"costUsd", usage.cost_usd ? Json(*usage.cost_usd) : Json()}};
    for (const char* name : {"doneBy", "model", "startedAt", "finalUrl", "worker"})
        row[name] = shorten(text_at(result, name), longest_label);
    return row;
}

PastBatch read_past_batch(const fs::path& results) {
    std::ifstream lines(results);
    if (!lines) throw Error(Code::BadInput, "Cannot read {}: {}.", results.string(), last_system_error());
    PastBatch batch;
    std::size_t damaged = 0;
    std::size_t without_folder = 0;
    for (std::string line; std::getline(lines, line);) {
        const Json result = parse_json(line).value_or(nullptr);
        if (!is_result(result)) {
            damaged += trim(line).empty() ? 0 : 1;
            continue;
        }
        if (number_at(result, "version") > run_format_version)
            throw Error(Code::BadInput, "{} is from a newer browser-agent. Update this one.", results.string());
        if (batch.rows.size() == most_rows)
            throw Error(Code::BadInput, "A report can have {} rows. Split {}.", most_rows, results.string());
        batch.rows.push_back(row_of(result));
        batch.folders.push_back(folder_of(result, results));
        if (batch.folders.back().empty() && !text_at(result, "runDir").empty()) ++without_folder;
        if (const auto usage = member(result, "usage").get<Usage>(); usage.calls > 0) batch.usage += usage;
    }
    if (batch.rows.empty())
        throw Error(Code::BadInput, "{} has no job's result. Name the file of a batch's --results.", results.string());
    if (plain_file_size(real_path(results).concat(".pending")))
        batch.notices.emplace_back("The batch was cut short or is still going. Jobs without a result are not listed.");
    if (damaged > 0) batch.notices.push_back(fmt::format("Lines that are damaged are left out: {}.", damaged));
    if (without_folder > 0) {
        batch.notices.push_back(
            fmt::format("Rows whose run's folder was not found have no picture and no link: {}.", without_folder));
    }
    return batch;
}

// Relative and escaped, so that no path can make it another site's address or a script.
std::string address_of(const fs::path& file, const fs::path& page) {
    return "./" + percent_encoded(file.lexically_relative(page.parent_path()).string(), "/");
}

void add_links(PastBatch& batch, const fs::path& page) {
    for (std::size_t index = 0; index < batch.rows.size(); ++index) {
        const fs::path& folder = batch.folders[index];
        const bool has_report = !folder.empty() && plain_file_size(folder / "report.html");
        const bool has_picture = !folder.empty() && plain_file_size(folder / "final.png");
        Json& row = batch.rows[index];
        row["run"] = folder.empty() ? "" : address_of(folder / (has_report ? "report.html" : ""), page);
        row["pictureFile"] = has_picture ? address_of(folder / "final.png", page) : "";
        row["picture"] = "";
    }
}

// The rows that someone will want to look at come first.
int urgency_of(const Json& row) {
    if (row["outcome"] != "done") return row["outcome"] == "doubt" ? 3 : 2;
    return row["warnings"].empty() ? 0 : 1;
}

void add_pictures(PastBatch& batch) {
    std::vector<std::size_t> chosen(batch.rows.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::erase_if(chosen, [&](std::size_t index) { return text_at(batch.rows[index], "pictureFile").empty(); });
    std::ranges::sort(chosen, {}, [&](std::size_t index) { return std::pair(-urgency_of(batch.rows[index]), index); });
    chosen.resize(std::min(chosen.size(), most_pictures));
    std::vector<fs::path> files;
    for (const std::size_t index : chosen) files.push_back(batch.folders[index] / "final.png");
    auto pictures =
        thumbnails_of(files, files.size() <= most_large_pictures ? large_picture_width : small_picture_width);
    std::size_t damaged = 0;
    for (std::size_t position = 0; position < chosen.size(); ++position) {
        Json& row = batch.rows[chosen[position]];
        if (pictures[position].empty()) {
            row["pictureFile"] = "";
            ++damaged;
        }
        row["picture"] = std::move(pictures[position]);
    }
    if (damaged > 0) batch.notices.push_back(fmt::format("Screenshots that are damaged are left out: {}.", damaged));
}

}  // namespace

bool is_results_file(const fs::path& path) {
    if (std::error_code absent; !fs::is_regular_file(path, absent)) return false;
    if (path.extension() == ".jsonl" && path.filename() != "events.jsonl") return true;
    std::ifstream lines(path);
    std::string first;
    std::getline(lines, first);
    return is_result(parse_json(first).value_or(nullptr));
}

fs::path write_batch_report(const fs::path& results, const fs::path& output, const Log& log) {
    fs::path page =
        fs::absolute(output.empty() ? fs::path(results).replace_extension(".html") : output).lexically_normal();
    require_kind("The report", page, FileKind::Report);
    PastBatch batch = read_past_batch(fs::absolute(results));
    add_links(batch, real_path(page));
    add_pictures(batch);
    for (const std::string& notice : batch.notices) log.warn("{}", notice);
    Json story{{"file", results.filename().string()}, {"usage", batch.usage}, {"notices", batch.notices}};
    story["rows"] = std::move(batch.rows);
    write_atomically(page, batch_report_page(story), Readers::Anyone, Durability::Cached);
    return page;
}

}  // namespace browser_agent
