#include "agent/batch/csv.h"

#include <csv.h>

#include <new>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {

namespace {

class RowParser {
public:
    explicit RowParser(char delimiter) {
        csv_init(&parser_, strict);
        csv_set_delim(&parser_, delimiter);
    }
    RowParser(const RowParser&) = delete;
    RowParser& operator=(const RowParser&) = delete;
    ~RowParser() { csv_free(&parser_); }

    // Whether the line ends the row.
    bool take_line(std::string_view line) {
        row.length += line.size();
        for (line.remove_prefix(feed(line)); !line.empty(); line.remove_prefix(feed(line))) {
            if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
            if (parser_.quoted != 0) {
                throw Error(Code::BadInput,
                            "a quoted value goes on after its closing quote. Close each quote, and "
                            "double those inside a value.");
            }
            // A quote in the middle of a value that has none around it, as in: 5" nail.
            csv_set_opts(&parser_, lenient);
            line.remove_prefix(feed(line.substr(0, 1)));
            csv_set_opts(&parser_, strict);
        }
        return has_ended_;
    }

    CsvRow row;

private:
    static constexpr unsigned char lenient = CSV_REPALL_NL;
    static constexpr unsigned char strict = lenient | CSV_STRICT;

    std::size_t feed(std::string_view bytes) {
        const auto add_cell = [](void* cell, std::size_t size, void* self) {
            static_cast<RowParser*>(self)->row.cells.emplace_back(std::string_view(static_cast<char*>(cell), size));
        };
        const auto end_row = [](int, void* self) { static_cast<RowParser*>(self)->has_ended_ = true; };
        return csv_parse(&parser_, bytes.data(), bytes.size(), add_cell, end_row, this);
    }

    csv_parser parser_{};
    bool has_ended_ = false;
};

}  // namespace

CsvRow first_csv_row(std::string_view text, char delimiter) {
    RowParser parser(delimiter);
    for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        if (parser.take_line(text.substr(0, end + 1))) return std::move(parser.row);
        text.remove_prefix(end + 1);
    }
    throw Error(Code::BadInput, "a quote is opened and never closed.");
}

std::string csv_cell(std::string_view text) {
    const bool is_formula = trim(text).find_first_of("=+-@") == 0 && !parse_number(text);
    const bool needs_apostrophe = is_formula || text.find_first_of("\t\r") == 0;
    return fmt::format(R"("{}{}")", needs_apostrophe ? "'" : "", replace_all(text, "\"", "\"\""));
}

}  // namespace browser_agent
