#include "agent/files/csv.h"

#include <csv.h>

#include <algorithm>
#include <cstdint>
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

constexpr std::string_view formula_signs = "=+-@";
constexpr std::string_view cell_ends = ",;\t\r\n";

// `rest` begins with a cell's text, past its opening quote if it has one.
bool starts_formula(std::string_view rest, bool is_quoted) {
    rest.remove_prefix(std::min(rest.find_first_not_of(is_quoted ? " \t\r\n" : " "), rest.size()));
    if (rest.empty() || formula_signs.find(rest.front()) == std::string_view::npos) return false;
    const std::string_view cell = trim(rest.substr(0, rest.find_first_of(is_quoted ? "\"" : cell_ends)));
    const bool is_signed = cell.front() == '-' || cell.front() == '+';
    const bool ends_here = !is_quoted || !rest.substr(std::min(rest.find('"'), rest.size())).starts_with("\"\"");
    const bool is_number = cell.find_first_not_of("0123456789.,%", 1) == std::string_view::npos || parse_number(cell);
    return !(is_signed && is_number && ends_here);
}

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
    const std::string inner = replace_all(text, "\"", "\"\"");
    const bool needs_apostrophe = starts_formula(inner, true) || text.find_first_of("\t\r") == 0;
    return fmt::format(R"("{}{}")", needs_apostrophe ? "'" : "", inner);
}

std::string without_formulas(std::string_view table) {
    enum class State : std::uint8_t { AtStart, InPlain, InQuotes, AfterQuote };
    State state = State::AtStart;
    std::string safe;
    for (std::size_t at = 0; at < table.size(); ++at) {
        const char byte = table[at];
        const bool ends_cell = cell_ends.find(byte) != std::string_view::npos;
        if (state == State::AtStart && byte != ' ' && starts_formula(table.substr(at), false)) safe += '\'';
        safe += byte;
        if (state == State::InQuotes) {
            if (byte == '"') state = State::AfterQuote;
        } else if (byte == '"' && state != State::InPlain) {
            if (state == State::AtStart && starts_formula(table.substr(at + 1), true)) safe += '\'';
            state = State::InQuotes;
        } else if (ends_cell || byte != ' ' || state != State::AtStart) {
            state = ends_cell ? State::AtStart : State::InPlain;
        }
    }
    return safe;
}

std::string_view without_formula_guard(std::string_view cell) {
    const bool is_guarded = cell.starts_with('\'') && trim(cell.substr(1)).find_first_of(formula_signs) == 0;
    return cell.substr(is_guarded ? 1 : 0);
}

std::string without_zero_guard(std::string_view cell) {
    const bool is_guarded = cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
    return std::string(is_guarded ? cell.substr(2, cell.size() - 3) : cell);
}

}  // namespace browser_agent
