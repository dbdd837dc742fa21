// The global `files`. What is large passes in pieces, which worker/files.js puts together.
#include <algorithm>
#include <string>

#include "agent/code_mode/operations.h"
#include "agent/files/table_reader.h"
#include "base/text.h"

namespace browser_agent::code_mode {
namespace {

// Even with every character escaped, it is within what an operation may give.
constexpr std::size_t piece_bytes = 512 * limits::kibibyte;
constexpr std::size_t most_open_tables = 16;

std::shared_ptr<const Document> document_for(Call& call) {
    return call.program.driver.files().open(text_at(call.fields, "path"), call.progress,
                                            text_at(call.fields, "encoding"));
}

Attempt list(Call& call) {
    Json files = Json::array();
    for (const RunFiles::Entry& file : call.program.driver.files().list())
        files.push_back({{"name", file.name}, {"size", size_of_file(file.path)}, {"source", file.source}});
    return files;
}

Attempt read(Call& call) {
    const auto document = document_for(call);
    if (document->format() == FileFormat::Image)
        throw Error(Code::InvalidAction, "{} is a picture. The action read_file shows it.",
                    in_quotes(document->name()));
    const auto parts = document->parts(piece_bytes);
    const int piece = std::clamp(integer_at(call.fields, "piece"), 0, static_cast<int>(parts.size()) - 1);
    const auto pictures = std::ranges::count_if(parts, [](const auto& part) { return part.picture != nullptr; });
    if (piece == 0 && pictures > 0) {
        call.notes.push_back(fmt::format("The text of {} is incomplete on {}. The action read_file shows them.",
                                         in_quotes(document->name()), counted(pictures, "page")));
    }
    return Json{{"text", document->text_of(parts[piece])}, {"pieces", parts.size()}};
}

TableChoice choice_in(const Json& fields) {
    TableChoice choice{.sheet = text_at(fields, "sheet")};
    if (const int header = integer_at(fields, "header", -1); header >= 0) choice.header = header;
    const std::string delimiter = text_at(fields, "delimiter");
    if (delimiter.size() > 1 || delimiter.find_first_of("\"\r\n") == 0)
        throw Error(Code::InvalidAction, "The delimiter is one character, such as ';'.");
    if (!delimiter.empty()) choice.delimiter = delimiter.front();
    return choice;
}

Attempt open_table(Call& call) {
    auto& tables = call.program.tables;
    const auto table = std::make_shared<TableReader>(document_for(call), choice_in(call.fields));
    // A loop that was left early never reads its table to the end.
    if (tables.size() == most_open_tables) tables.erase(tables.begin());
    const int id = ++call.program.tables_opened;
    tables.emplace(id, table);
    return Json{{"table", id}, {"columns", table->columns()}};
}

Attempt next_rows(Call& call) {
    auto& tables = call.program.tables;
    const auto table = tables.find(integer_at(call.fields, "table"));
    if (table == tables.end()) throw Error(Code::ResourceLimit, "{} tables may be read at a time.", most_open_tables);
    Json rows = table->second->next_rows();
    if (!rows.empty()) return rows;
    call.notes.push_back(table->second->account());
    tables.erase(table);
    return rows;
}

Attempt write(Call& call) {
    auto& drafts = call.program.drafts;
    const int id = integer_at(call.fields, "draft");
    drafts[id] += text_at(call.fields, "text");
    std::size_t bytes = 0;
    for (const auto& [other, text] : drafts) bytes += text.size();
    if (bytes > RunFiles::largest_written)
        throw Error(Code::ResourceLimit, "A file may have {} MiB.", RunFiles::largest_written / limits::mebibyte);
    if (!flag_at(call.fields, "isLast")) return Json();
    const WriteMode mode = flag_at(call.fields, "append") ? WriteMode::Append : WriteMode::Replace;
    const NamedPath file =
        call.program.driver.files().write(text_at(call.fields, "path"), drafts.extract(id).mapped(), mode);
    call.notes.push_back(fmt::format("Wrote {}.", in_quotes(file.name)));
    return Json(file.name);
}

}  // namespace

std::vector<OperationSpec> file_operations() {
    return {{"files.list", list},
            {"files.read", read},
            {"files.openTable", open_table},
            {"files.rows", next_rows},
            {"files.write", write}};
}

}  // namespace browser_agent::code_mode
