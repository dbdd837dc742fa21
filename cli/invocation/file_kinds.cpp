#include "cli/invocation/file_kinds.h"

#include <array>
#include <tuple>

#include "agent/files/text_file.h"
#include "agent/flow/flow_file.h"
#include "base/text.h"
#include "cdp/storage/login_file.h"

namespace browser_agent {
namespace {

constexpr std::array kind_names{"file of this program", "storage state",  "flow",   "results file",
                                "table of results",     "file of events", "report", "PNG or JPEG picture"};

// Enough for a first event with a long task, or for a report's styles, which come before its first words.
constexpr std::size_t start_bytes = std::size_t{1} << 20;

bool holds(const fs::path& path, FileKind kind) {
    const std::string start = bytes_of(path, {0, start_bytes});
    if (trim(start).empty()) return true;
    switch (kind) {
        case FileKind::Login: return LoginFile::is_of_its_kind(read_text_file(path));
        case FileKind::Flow: std::ignore = load_flow(path); return true;
        case FileKind::Results: return true;  // A batch never replaces them, and checks each line before it adds one.
        case FileKind::Table: return start.starts_with("\xEF\xBB\xBF\"id\",\"success\",\"result\",");
        case FileKind::Events: {
            const Json first = parse_json(start.substr(0, start.find('\n'))).value_or(nullptr);
            return first.contains("type") && first.contains("atMs");
        }
        case FileKind::Report:
            return start.starts_with("<!doctype html>") && contains(start, R"(<span class="brand">browser-agent<)");
        case FileKind::Picture: return start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8\xFF");
        case FileKind::Other: break;
    }
    return false;
}

}  // namespace

void require_kind(std::string_view argument, const fs::path& path, FileKind kind) {
    std::error_code absent;
    const auto status = fs::status(path, absent);
    if (!path.has_filename() || (fs::exists(status) && !fs::is_regular_file(status)))
        throw Error(Code::BadInput, "{} needs the name of a plain file, which {} is not.", argument, path.string());
    std::string detail;
    try {
        if (!fs::exists(status) || holds(path, kind)) return;
    } catch (const Error& error) {
        detail = fmt::format(" ({})", error.what());
    }
    throw Error(Code::BadInput, "{} would write over {}, which is no {}. Name another file, or delete that one.{}",
                argument, path.string(), kind_names.at(static_cast<std::size_t>(kind)), detail);
}

}  // namespace browser_agent
