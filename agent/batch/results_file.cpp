#include "agent/batch/results_file.h"

#include <fstream>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// A write that was cut short leaves the start of a line. A power cut can leave zeros.
bool could_be_torn(std::string_view line) {
    constexpr std::string_view opening = R"({"id")";
    return (line.starts_with(opening) || opening.starts_with(line) || line.starts_with('\0')) && !parse_json(line);
}

std::ifstream opened(const fs::path& path) {
    std::ifstream file(path);
    if (!file) throw Error(Code::FileSystem, "Cannot read {}: {}.", path.string(), last_system_error());
    return file;
}

}  // namespace

std::string id_of(const Json& result) {
    return text_at(result, "id", to_text(member(result, "id")));
}

std::vector<std::string> warnings_of(const Json& result) {
    std::vector<std::string> warnings;
    for (const Json& warning : member(result, "warnings")) {
        if (warning.is_string()) warnings.push_back(warning.get<std::string>());
    }
    return warnings;
}

bool is_result(const Json& line) {
    return member(line, "success").is_boolean() && line.contains("id");
}

ResultsFile::ResultsFile(const fs::path& path, const Log& log) : file_(path) {
    std::ifstream lines = opened(path);
    std::size_t whole_bytes = 0;
    std::string line;
    for (std::size_t number = 1; std::getline(lines, line); ++number) {
        if (trim(line).empty() || is_result(parse_json(line).value_or(nullptr))) {
            whole_bytes += line.size() + 1;
            if (lines.eof()) file_.append("\n");
        } else if (could_be_torn(line) && (lines >> std::ws).eof()) {
            log.warn("The last line of {} was cut short, and is dropped.", path.string());
            file_.cut_at(whole_bytes);
        } else {
            throw Error(Code::BadInput, "{}:{}: this is not a job's result. Check --results, or delete the line.",
                        path.string(), number);
        }
    }
}

void ResultsFile::append(const Json& result) const {
    file_.append(to_text(result) + '\n');
}

void ResultsFile::for_each(const std::function<void(const Json&)>& visit) const {
    std::ifstream lines = opened(file_.path());
    for (std::string line; std::getline(lines, line);) {
        if (const auto result = parse_json(line)) visit(*result);
    }
}

void ResultsFile::remove_if(const std::function<bool(const Json&)>& is_unwanted) {
    const fs::path path = fs::canonical(file_.path());
    LineFile draft(path.parent_path() / fmt::format(".{}.draft", path.filename().string()));
    draft.cut_at(0);
    fs::permissions(draft.path(), fs::status(path).permissions());
    for_each([&](const Json& result) {
        if (!is_unwanted(result)) draft.append(to_text(result) + '\n', Durability::Cached);
    });
    draft.replace(path);
    file_ = std::move(draft);
}

}  // namespace browser_agent
