#include "agent/files/table_reader.h"

#include <algorithm>
#include <map>
#include <utility>

#include "agent/files/csv.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

using Kind = Document::Section::Kind;

// In bytes.
constexpr std::size_t stretch = std::size_t{256} << 10;
constexpr std::size_t longest_table_row = std::size_t{512} << 10;
constexpr std::size_t longest_quote = 400;
constexpr std::size_t most_odd_numbers = 8;

std::vector<std::string> column_names(const Cells& header) {
    std::vector<std::string> names;
    std::map<std::string, int> uses;
    for (const std::string& cell : header) {
        std::string stem = join(split(cell, "\n"), " ");
        if (stem.empty()) stem = fmt::format("column {}", names.size() + 1);
        std::string name = stem;
        while (uses[name] > 0) name = fmt::format("{} {}", stem, ++uses[stem]);
        uses[name] = 1;
        names.push_back(std::move(name));
    }
    return names;
}

bool looks_like_total(const Cells& cells) {
    const auto first = std::ranges::find_if(cells, [](const std::string& cell) { return !cell.empty(); });
    const std::string start = ascii_lower(prefix_of(*first, 12));
    return start.starts_with("total") || start.starts_with("subtotal") || start.starts_with("grand total") ||
           start == "sum";
}

// Such as 1,234.5, (7.25) or 12 €, of which parseFloat takes a part without a word. Dates are none.
bool is_odd_number(const std::string& cell) {
    const auto is_of_number = [](unsigned char byte) {
        return byte >= 0x80 || (byte < 'A' && byte != '/' && byte != ':');
    };
    const bool is_date = std::ranges::count(cell, '-') > 1 ||
                         (std::ranges::count(cell, '.') == 2 && !contains(cell, ",") && cell.size() == 10);
    return cell.size() < 30 && std::ranges::all_of(cell, is_of_number) &&
           cell.find_first_of("0123456789") != std::string::npos && !is_date && !parse_number(cell);
}

std::string quoted(const Cells& cells) {
    return shorten(to_text(cells), longest_quote);
}

}  // namespace

TableReader::TableReader(std::shared_ptr<const Document> document, const TableChoice& choice)
    : document_(std::move(document)) {
    choose_span(choice.sheet);
    read_to_ = span_.begin;
    fill();
    const std::string name = in_quotes(document_->name());
    const std::string_view start = trim(buffer_);
    const bool is_markup =
        start.starts_with("<!") || start.starts_with("<?") || (start.starts_with('<') && contains(start, "</html>"));
    if (section_ == nullptr && is_markup)
        throw Error(Code::ToolFailed, "{} is HTML or XML, and no table. Read it as text.", name);
    if (section_ == nullptr) delimiter_ = choice.delimiter.value_or(delimiter_of(buffer_));
    const auto header = choice.header ? choice.header : header_row_of(buffer_, delimiter_);
    if (!header) {
        throw Error(Code::ToolFailed,
                    "{} has no row that is plainly its header. Pass {{header: N}} with the row's number, or "
                    "{{header: 0}} for rows as lists. It begins: {}",
                    name, in_quotes(shorten(buffer_, longest_quote)));
    }
    while (row_number_ < *header) {
        if (!header_.empty()) titles_.push_back(join(header_, " "));
        auto row = take_row();
        if (!row) throw Error(Code::NotFound, "{} has no row {}.", name, *header);
        header_ = std::move(*row);
        header_.resize(extent_of(header_));
    }
    columns_ = column_names(header_);
}

void TableReader::choose_span(const std::string& sheet) {
    const Document& document = *document_;
    if (document.format() == FileFormat::Text || document.format() == FileFormat::WideText) {
        span_ = document.text().whole();
        return;
    }
    const auto& all = document.sections();
    if (document.format() != FileFormat::Zip || all.empty())
        throw Error(Code::ToolFailed, "{} has no table. Use files.read, and split its lines.",
                    in_quotes(document.name()));
    auto found = std::ranges::find_if(all, [&](const Document::Section& each) {
        return sheet.empty() ? each.kind == Kind::Table && each.range.end > each.range.begin
                             : fold_case(trim(each.name)) == fold_case(trim(sheet));
    });
    const double number = sheet.empty() ? 1 : parse_number(sheet).value_or(0);
    if (found == all.end() && number >= 1 && number <= static_cast<double>(all.size()))
        found = all.begin() + static_cast<std::ptrdiff_t>(number) - 1;
    if (found == all.end()) {
        throw Error(Code::NotFound, "{} has no sheet {}. It has {}.", in_quotes(document.name()), in_quotes(sheet),
                    document.outline());
    }
    section_ = &*found;
    span_ = found->range;
}

void TableReader::fill() {
    if (read_to_ >= span_.end || buffer_.size() - taken_ >= longest_table_row) return;
    buffer_.erase(0, std::exchange(taken_, 0));
    while (read_to_ < span_.end && buffer_.size() < longest_table_row + stretch) {
        const std::string text = document_->text().read({read_to_, read_to_ + stretch}, span_);
        buffer_ += replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
        read_to_ += stretch;
    }
    if (read_to_ >= span_.end && !buffer_.empty() && !buffer_.ends_with('\n')) buffer_ += '\n';
}

std::optional<Cells> TableReader::take_row() {
    fill();
    if (taken_ == buffer_.size()) return std::nullopt;
    ++row_number_;
    try {
        CsvRow row = first_csv_row(std::string_view(buffer_).substr(taken_), delimiter_);
        taken_ += row.length;
        for (std::string& cell : row.cells) cell = without_zero_guard(without_formula_guard(trim(cell)));
        return std::move(row.cells);
    } catch (const Error& error) {
        throw Error(Code::ToolFailed, "{}, row {}: {}", in_quotes(document_->name()), row_number_, error.what());
    }
}

// In a sheet, a cell's place is certain. In CSV, one delimiter too many moves every value after it.
void TableReader::check_width(Cells& cells) {
    if (columns_.empty()) return;
    if (section_ == nullptr && extent_of(cells) > columns_.size()) {
        throw Error(Code::ToolFailed,
                    "{}, row {}: it has {}, and the header {}: {}. Pass {{header: 0}} for rows as lists, or another "
                    "{{delimiter}}.",
                    in_quotes(document_->name()), row_number_, counted(extent_of(cells), "value"), columns_.size(),
                    quoted(cells));
    }
    if (section_ == nullptr && cells.size() < columns_.size()) ++short_rows_;
    cells.resize(std::max(extent_of(cells), columns_.size()));
}

std::vector<Cells> TableReader::next_rows() {
    std::vector<Cells> rows;
    for (std::size_t bytes = 0; bytes < stretch;) {
        auto cells = take_row();
        if (!cells) break;
        if (extent_of(*cells) == 0) continue;
        check_width(*cells);
        if (*cells == header_) continue;  // Files that were joined, and sheets laid out for print, repeat it.
        for (const std::string& cell : *cells) bytes += cell.size() + 3;
        for (std::size_t column = 0; column < cells->size() && odd_numbers_.size() < most_odd_numbers; ++column) {
            if (is_odd_number((*cells)[column])) odd_numbers_.try_emplace(column, (*cells)[column]);
        }
        total_rows_ += looks_like_total(*cells) ? 1 : 0;
        rows.push_back(std::move(*cells));
    }
    if (rows.empty()) return rows;
    if (rows_ == 0) first_ = rows.front();
    last_ = rows.back();
    rows_ += rows.size();
    return rows;
}

std::string TableReader::account() const {
    std::string text = in_quotes(document_->name());
    if (document_->sections().size() > 1)
        text += fmt::format(" has {}. Pass {{sheet}} for others than {}, which", document_->outline(),
                            in_quotes(section_->name));
    text += " gave " + counted(rows_, "row");
    if (!columns_.empty()) text += " under " + quoted(columns_);
    if (rows_ > 0) text += ", from " + quoted(first_);
    if (rows_ > 1) text += " to " + quoted(last_);
    text += '.';
    if (!titles_.empty()) text += fmt::format(" Left out above the header: {}.", quoted(titles_));
    Cells odd;
    for (const auto& [column, cell] : odd_numbers_) odd.push_back(cell);
    if (!odd.empty()) text += fmt::format(" Number() and parseFloat() misread values such as {}.", quoted(odd));
    if (total_rows_ > 0) text += fmt::format(" Rows among them that look like totals: {}.", total_rows_);
    if (short_rows_ > 0) text += fmt::format(" Rows with fewer values than the header: {}.", short_rows_);
    if (section_ != nullptr && !section_->remark.empty()) text += ' ' + section_->remark;
    return text;
}

}  // namespace browser_agent
