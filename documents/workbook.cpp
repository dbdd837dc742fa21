// The sheets of an XLSX file, with the values that were stored in them. No formula is worked out.
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "base/text.h"
#include "documents/number_format.h"
#include "documents/office.h"

namespace browser_agent::documents {
namespace {

constexpr std::size_t most_columns = 16'384;
// Empty rows keep the numbering of the first ones, among which is the header.
constexpr std::size_t longest_gap = 50;

struct Workbook {
    Epoch epoch = Epoch::Of1900;
    bool awaits_calculation = false;
    std::vector<std::string> strings;
    std::vector<NumberFormat> formats;  // By style.
};

// What XML cannot hold is written as _x000D_.
std::string unescaped(std::string_view text) {
    constexpr std::size_t length = 7;
    std::string plain;
    for (auto at = text.find("_x"); at != std::string_view::npos && at + length <= text.size(); at = text.find("_x")) {
        int character = 0;
        const char* const end = &text[at + length - 1];
        const bool is_escape = *end == '_' && std::from_chars(&text[at + 2], end, character, 16).ptr == end;
        plain += text.substr(0, is_escape ? at : at + 1);
        if (is_escape && character > 0) icu::UnicodeString(UChar32{character}).toUTF8String(plain);
        text.remove_prefix(at + (is_escape ? length : 1));
    }
    return plain.append(text);
}

// Gathers the runs of a string, without the reading aids of Japanese.
struct RichText {
    void opened(std::string_view name) {
        is_phonetic = is_phonetic || name == "rPh";
        is_in_text = name == "t" && !is_phonetic;
    }
    void closed(std::string_view name) {
        is_phonetic = is_phonetic && name != "rPh";
        is_in_text = false;
    }
    void add(std::string_view more) {
        if (is_in_text) text += more;
    }
    std::string take() { return unescaped(std::exchange(text, {})); }

    std::string text;
    bool is_in_text = false;
    bool is_phonetic = false;
};

std::vector<std::string> shared_strings(const Package& package, const std::string& part) {
    std::vector<std::string> strings;
    RichText rich;
    package.parse(part, {[&](std::string_view name, const Attributes&) { rich.opened(name); },
                         [&](std::string_view name) {
                             rich.closed(name);
                             if (name == "si") strings.push_back(rich.take());
                         },
                         [&](std::string_view text) { rich.add(text); }});
    return strings;
}

// A line for each.
std::string cell_notes(const Package& package, const std::string& part) {
    std::string notes;
    RichText rich;
    package.parse(part, {[&](std::string_view name, const Attributes& attributes) {
                             rich.opened(name);
                             if (name == "comment") notes += fmt::format("Note on {}: ", attributes.text("ref"));
                         },
                         [&](std::string_view name) {
                             rich.closed(name);
                             if (name == "comment") notes += replace_all(rich.take(), "\n", " ") + '\n';
                         },
                         [&](std::string_view text) { rich.add(text); }});
    return notes;
}

std::vector<NumberFormat> cell_formats(const Package& package, const std::string& part) {
    std::map<std::size_t, NumberFormat> own;
    std::vector<std::size_t> ids;
    std::string list;
    const auto opened = [&](std::string_view name, const Attributes& attributes) {
        if (name == "numFmts" || name == "cellXfs") list = name;
        if (name == "numFmt" && list == "numFmts")
            own[attributes.count("numFmtId")] = NumberFormat::parse(attributes.text("formatCode"));
        if (name == "xf" && list == "cellXfs") ids.push_back(attributes.count("numFmtId"));
    };
    package.parse(part, {opened, [&](std::string_view name) {
                             if (name == list) list.clear();
                         }});
    std::vector<NumberFormat> formats;
    formats.reserve(ids.size());
    for (const std::size_t id : ids) formats.push_back(own.contains(id) ? own[id] : NumberFormat::built_in(id));
    return formats;
}

// From 0, of a reference such as "AB12".
std::size_t column_of(std::string_view reference) {
    std::size_t number = 0;
    for (const char letter : ascii_upper(reference)) {
        if (letter >= 'A' && letter <= 'Z' && number <= most_columns) number = number * 26 + (letter - 'A' + 1);
    }
    return number - 1;
}

class SheetReader {
public:
    SheetReader(const Workbook& workbook, Transcript& transcript) : workbook_(workbook), transcript_(transcript) {}

    void read(const Package& package, const std::string& part) {
        package.parse(part, {[this](std::string_view name, const Attributes& attributes) { open(name, attributes); },
                             [this](std::string_view name) { close(name); },
                             [this](std::string_view text) {
                                 inline_text_.add(text);
                                 if (gathering_ != nullptr) *gathering_ += text;
                             }});
        for (const Relationship& each : package.relationships_of(part)) {
            if (each.type == "comments") notes_ += cell_notes(package, each.part);
            has_drawings_ = has_drawings_ || each.type == "drawing";
        }
    }

    [[nodiscard]] const std::string& notes() const { return notes_; }

    // What a reader of the values alone would miss.
    [[nodiscard]] std::string remark() const {
        std::vector<std::string> remarks;
        if (uncomputed_ > 0)
            remarks.push_back(fmt::format("Formulas that were saved without a value: {}.", uncomputed_));
        if (hidden_rows_ > 0) remarks.push_back(fmt::format("Hidden rows, which are included: {}.", hidden_rows_));
        if (merged_ > 0) remarks.push_back(fmt::format("Merged ranges, whose first cell has the value: {}.", merged_));
        if (!notes_.empty()) remarks.emplace_back("Cells have notes, which follow the sheet in the file's text.");
        if (has_drawings_) remarks.emplace_back("Its charts, pictures and text boxes are not read.");
        return join(remarks, " ");
    }

private:
    struct Cell {
        std::size_t column = 0;
        std::size_t style = 0;
        std::string type;
        std::optional<std::string> value;
        std::optional<std::string> formula;
    };

    void open(std::string_view name, const Attributes& attributes) {
        inline_text_.opened(name);
        if (name == "mergeCell") ++merged_;
        if (name == "row") {
            row_number_ = attributes.count("r", row_number_ + 1);
            is_hidden_ = attributes.flag("hidden");
            next_column_ = 0;
        } else if (name == "c") {
            const std::string reference = attributes.text("r");
            gathering_ = nullptr;
            cell_ = {reference.empty() ? next_column_ : column_of(reference), attributes.count("s"),
                     attributes.text("t")};
            if (cell_.column >= most_columns) throw unreadable("is damaged: a cell lies outside its sheet");
            next_column_ = cell_.column + 1;
        } else if (name == "v" || name == "f") {
            gathering_ = name == "v" ? &cell_.value.emplace() : &cell_.formula.emplace();
        }
    }

    void close(std::string_view name) {
        inline_text_.closed(name);
        gathering_ = nullptr;
        if (name == "c") {
            std::string text = cell_text();
            if (text.empty()) return;
            row_.resize(std::max(row_.size(), cell_.column + 1));
            row_[cell_.column] = std::move(text);
        } else if (name == "row" && !row_.empty()) {
            const std::size_t gap = row_number_ > last_written_ ? row_number_ - last_written_ - 1 : 0;
            transcript_.write(std::string(std::min(gap, longest_gap), '\n'));
            transcript_.write_row(std::exchange(row_, {}));
            last_written_ = row_number_;
            hidden_rows_ += is_hidden_ ? 1 : 0;
        }
    }

    std::string cell_text() {
        const std::string& type = cell_.type;
        const std::string stored = cell_.value.value_or("");
        const std::string_view value = trim(stored);
        if (std::string text = inline_text_.take(); !text.empty()) return text;
        // A library that writes formulas stores nothing or 0 for them, and leaves them to the spreadsheet.
        const bool is_empty_text = type == "str" && cell_.value;
        if (cell_.formula && (value.empty() ? !is_empty_text : value == "0" && workbook_.awaits_calculation)) {
            ++uncomputed_;
            return fmt::format("#UNCOMPUTED({})", *cell_.formula);
        }
        if (value.empty()) return "";
        if (type == "s") {
            const auto place = parse_count(value);
            if (!place || *place >= workbook_.strings.size()) throw unreadable("is damaged: a cell's text is missing");
            return workbook_.strings[*place];
        }
        if (type == "b") return value == "0" || value == "false" ? "FALSE" : "TRUE";
        if (type == "d") return replace_all(value, "T", " ");
        if (!type.empty() && type != "n") return unescaped(stored);
        const auto& formats = workbook_.formats;
        return (cell_.style < formats.size() ? formats[cell_.style] : NumberFormat()).text_of(value, workbook_.epoch);
    }

    const Workbook& workbook_;
    Transcript& transcript_;
    std::vector<std::string> row_;
    std::size_t row_number_ = 0;
    std::size_t last_written_ = 0;
    std::size_t next_column_ = 0;
    bool is_hidden_ = false;
    Cell cell_;
    RichText inline_text_;
    std::string* gathering_ = nullptr;
    std::size_t uncomputed_ = 0;
    std::size_t hidden_rows_ = 0;
    std::size_t merged_ = 0;
    std::string notes_;
    bool has_drawings_ = false;
};

struct Sheet {
    std::string name;
    std::string id;
    bool is_hidden = false;
};

}  // namespace

void transcribe_workbook(const Package& package, const std::string& main_part, Transcript& transcript) {
    Workbook workbook;
    std::vector<Sheet> sheets;
    package.parse(main_part, {[&](std::string_view name, const Attributes& attributes) {
                      if (name == "workbookPr" && attributes.flag("date1904")) workbook.epoch = Epoch::Of1904;
                      if (name == "calcPr") workbook.awaits_calculation = attributes.flag("fullCalcOnLoad");
                      if (name != "sheet") return;
                      sheets.push_back({unescaped(attributes.text("name")), attributes.text("id"),
                                        attributes.find("state").value_or("visible") != "visible"});
                  }});
    const auto relationships = package.relationships_of(main_part);
    for (const Relationship& each : relationships) {
        if (each.type == "sharedStrings") workbook.strings = shared_strings(package, each.part);
        if (each.type == "styles") workbook.formats = cell_formats(package, each.part);
    }
    if (sheets.empty()) throw unreadable("is damaged: it has no sheets");
    for (const Sheet& sheet : sheets) {
        const auto source = std::ranges::find(relationships, sheet.id, &Relationship::id);
        if (source == relationships.end() && !sheet.id.empty()) throw unreadable("is damaged: a sheet is missing");
        if (sheet.id.empty() || source->type != "worksheet") continue;  // A chart, or a macro.
        transcript.write(fmt::format("## Sheet {}{}\n", in_quotes(sheet.name), sheet.is_hidden ? " (hidden)" : ""));
        const std::size_t begin = transcript.size();
        SheetReader reader(workbook, transcript);
        reader.read(package, source->part);
        const std::string remark = reader.remark();
        transcript.add_section(sheet.is_hidden ? "hidden table" : "table", sheet.name, begin, remark);
        transcript.write(remark.empty() ? "\n" : fmt::format("({})\n{}\n", remark, reader.notes()));
    }
}

}  // namespace browser_agent::documents
