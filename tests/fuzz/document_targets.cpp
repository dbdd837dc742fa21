// The files that sites hand out. The input is a part's XML, as no fuzzer gets past an archive's checksums.
#include <sstream>
#include <string>

#include "agent/files/csv.h"
#include "agent/files/table_layout.h"
#include "agent/flow/programs.h"
#include "base/text.h"
#include "documents/office.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/targets.h"

namespace browser_agent::fuzz {
namespace {

void check_office(const std::string& file) {
    std::ostringstream stream;
    documents::Transcript transcript(stream);
    const auto was_read = unless_refused(Code::ToolFailed, [&] {
        documents::transcribe_office(documents::Package::in_memory(file), transcript);
        return true;
    });
    if (!was_read) return;
    const std::string text = stream.str();
    require(is_utf8(text), "a document's text is UTF-8");
    for (const Json& section : transcript.sections()) {
        const auto begin = section.at("begin").get<std::size_t>();
        const std::string table =
            replace_all(text.substr(begin, section.at("end").get<std::size_t>() - begin), "\r", "\n");
        for (std::string_view rest = table; !rest.empty();) rest.remove_prefix(first_csv_row(rest, ',').length);
    }
}

void check_sheet(std::string_view input) {
    const std::string format(take_line(input));
    const std::string strings(take_line(input));
    check_office(samples::xlsx_of(
        {.sheets = {{"Sheet", std::string(input)}},
         .strings = strings,
         .styles = R"(<numFmts><numFmt numFmtId="164" formatCode=")" + format +
                   R"("/></numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="22"/></cellXfs>)"}));
}

void check_word(std::string_view input) {
    check_office(samples::docx_of(input));
}

void check_table(std::string_view input) {
    const std::string text = replace_all(input, "\r", "\n") + '\n';
    const auto header = header_row_of(text, delimiter_of(text));
    require(header.value_or(0) <= text.size(), "the header is among the rows");
    const std::string safe = without_formulas(text);
    require(replace_all(safe, "'", "") == replace_all(text, "'", ""), "making a table safe adds only apostrophes");
    require(without_formulas(safe) == safe, "a safe table stays as it is");
    require(!safe.starts_with('=') && !safe.starts_with("\"="), "no table starts with a formula");
}

void check_literals(std::string_view input) {
    for (const std::string& literal : literals_in(input))
        require(!literal.empty() && literal.size() <= input.size(), "a literal comes from the code");
}

}  // namespace

std::vector<Target> document_targets() {
    return {{"sheet", check_sheet}, {"word", check_word}, {"table", check_table}, {"literals", check_literals}};
}

}  // namespace browser_agent::fuzz
