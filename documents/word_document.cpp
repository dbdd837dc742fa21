// The text of a DOCX file as it reads with its changes accepted, and then its notes, headers and footers.
#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/text.h"
#include "documents/office.h"

namespace browser_agent::documents {
namespace {

constexpr std::size_t widest_span = 64;

// A drawing's fallback repeats its text. The rest is what a tracked change took away, and a ruby's reading aid.
bool is_left_out(std::string_view name) {
    return name == "Fallback" || name == "del" || name == "moveFrom" || name == "rt" || name.ends_with("PrChange");
}

// Forms draw their ticks and boxes with a symbol font.
std::string symbol_of(const Attributes& attributes) {
    static const std::map<std::string, std::string> marks{
        {"Wingdings FE", "☑"},   {"Wingdings FD", "☒"},   {"Wingdings 78", "☒"},   {"Wingdings A8", "☐"},
        {"Wingdings 6F", "☐"},   {"Wingdings FC", "✓"},   {"Wingdings FB", "✗"},   {"Wingdings 2 52", "☑"},
        {"Wingdings 2 54", "☒"}, {"Wingdings 2 A3", "☐"}, {"Wingdings 2 50", "✓"}, {"Wingdings 2 4F", "✗"}};
    const std::string code = ascii_upper(attributes.text("char"));
    const std::string key = attributes.text("font") + ' ' + code.substr(code.size() == 4 ? 2 : 0);
    return marks.contains(key) ? marks.at(key) : fmt::format("[symbol {}]", key);
}

// What opens a part of an equation, which a bracket then closes. Empty for any other element.
std::string_view bracket_of(std::string_view name) {
    if (name == "num" || name == "d") return "(";
    if (name == "den") return "/(";
    if (name == "sup") return "^(";
    if (name == "sub") return "_(";
    return name == "rad" ? "root(" : "";
}

// A check box or a dropdown of the older kind, which keeps its answer in attributes.
class FormField {
public:
    void open(std::string_view name, const Attributes& attributes) {
        is_box_ = is_box_ || name == "checkBox";
        if (name == "listEntry") entries_.push_back(attributes.text("val"));
        is_list_ = is_list_ || name == "ddList";
        if (!is_box_ && !is_list_) return;
        const bool is_answer = name == "checked" || name == "result" || (name == "default" && !answer_);
        if (is_answer)
            answer_ = is_box_ ? static_cast<std::size_t>(attributes.flag("val", true)) : attributes.count("val");
    }

    [[nodiscard]] std::string text() const {
        const std::size_t answer = answer_.value_or(0);
        if (is_box_) return answer == 0 ? "☐" : "☒";
        return answer < entries_.size() ? entries_[answer] : "";
    }

private:
    bool is_box_ = false;
    bool is_list_ = false;
    std::optional<std::size_t> answer_;
    std::vector<std::string> entries_;
};

class BodyReader {
public:
    BodyReader(Transcript& transcript, int& tables) : transcript_(transcript), tables_(tables) {}

    void read(const Package& package, const std::string& part) {
        package.parse(part, {[this](std::string_view name, const Attributes& attributes) {
                                 if (left_out_depth_ > 0 || is_left_out(name)) ++left_out_depth_;
                                 if (left_out_depth_ == 0) open(name, attributes);
                             },
                             [this](std::string_view name) {
                                 if (left_out_depth_ == 0) return close(name);
                                 --left_out_depth_;
                             },
                             [this](std::string_view text) {
                                 if (is_in_text_ && left_out_depth_ == 0) add(text);
                             }});
    }

private:
    struct Run {
        bool is_hidden = false;
        bool is_raised = false;
        bool is_struck = false;
    };

    void add(std::string_view text) {
        if (!runs_.empty() && runs_.back().is_hidden) return;
        // Or else 10 with a raised 2 would read as 102.
        const bool is_raised = !runs_.empty() && runs_.back().is_raised;
        if (!std::exchange(was_raised_, is_raised) && is_raised) paragraph_ += '^';
        const bool is_struck = !runs_.empty() && runs_.back().is_struck;
        if (std::exchange(was_struck_, is_struck) != is_struck) paragraph_ += "~~";
        paragraph_ += text;
    }

    void open(std::string_view name, const Attributes& attributes) {
        is_in_text_ = name == "t";
        if (name == "r") runs_.emplace_back();
        if (!runs_.empty()) open_in_run(name, attributes);
        if (name == "numPr") prefix_ = prefix_.empty() ? "- " : prefix_;
        if (name == "pStyle" && ascii_lower(attributes.text("val")).starts_with("heading")) prefix_ = "# ";
        if ((name == "footnote" || name == "endnote") && attributes.text("type").empty())
            note_ = fmt::format("[{} {}] ", name, attributes.text("id"));
        if (name == "ffData") field_.emplace();
        if (field_) field_->open(name, attributes);
        paragraph_ += bracket_of(name);
        if (name == "altChunk") transcript_.write("(A document that is embedded here cannot be read.)\n");
        if (name == "tbl" && ++table_depth_ == 1) {
            transcript_.write(fmt::format("\n## Table {}\n", ++tables_));
            table_begin_ = transcript_.size();
        }
        if (name == "tc") inner_cell_begin_ = cell_.size();
        if (table_depth_ == 1) open_in_table(name, attributes);
    }

    void open_in_table(std::string_view name, const Attributes& attributes) {
        if (name == "vMerge" && attributes.text("val") == "restart") ++merged_;
        if (name == "gridBefore") row_.resize(row_.size() + std::min(attributes.count("val"), widest_span));
        if (name == "gridSpan") span_ = std::clamp<std::size_t>(attributes.count("val"), 1, widest_span);
    }

    void open_in_run(std::string_view name, const Attributes& attributes) {
        if (name == "vanish") runs_.back().is_hidden = attributes.flag("val", true);
        if (name == "strike" || name == "dstrike") runs_.back().is_struck |= attributes.flag("val", true);
        if (name == "vertAlign") runs_.back().is_raised = attributes.text("val") == "superscript";
        if ((name == "tab" && !attributes.find("pos")) || name == "ptab") add("\t");
        if (name == "br" || name == "cr" || name == "txbxContent") add("\n");
        if (name == "noBreakHyphen") add("-");
        if (name == "sym") add(symbol_of(attributes));
        if (name == "chart" || name == "relIds") add(name == "chart" ? "[chart]" : "[diagram]");
        if (name == "pic" || name == "imagedata") add("[picture]");
        if (name == "footnoteReference" || name == "endnoteReference")
            add(fmt::format("[{} {}]", name.substr(0, name.find('R')), attributes.text("id")));
    }

    void close(std::string_view name) {
        is_in_text_ = false;
        if (name == "r" && !runs_.empty()) runs_.pop_back();
        if (name == "ffData" && field_) add(field_->text());
        if (name == "ffData") field_.reset();
        if (name == "deg" && !paragraph_.ends_with('(')) paragraph_ += ", ";
        if (!bracket_of(name).empty()) paragraph_ += ')';
        if (name == "p") end_paragraph();
        if (table_depth_ > 0) close_in_table(name);
    }

    void close_in_table(std::string_view name) {
        if (name == "tc" && table_depth_ > 1) {
            if (cell_.ends_with('\n') && cell_.size() > inner_cell_begin_) cell_.pop_back();
            cell_ += " | ";
        }
        if (name == "tr" && table_depth_ > 1) {
            if (cell_.ends_with(" | ")) cell_.resize(cell_.size() - 3);
            cell_ += '\n';
        }
        if (name == "tc" && table_depth_ == 1) {
            row_.emplace_back(trim(std::exchange(cell_, {})));
            row_.resize(row_.size() + std::exchange(span_, 1) - 1);
        }
        if (name == "tr" && table_depth_ == 1) transcript_.write_row(std::exchange(row_, {}));
        if (name == "tbl" && --table_depth_ == 0) {
            const int merged = std::exchange(merged_, 0);
            const std::string remark =
                merged == 0 ? "" : fmt::format("Cells that span rows, whose first row has the value: {}.", merged);
            transcript_.add_section("table", fmt::format("Table {}", tables_), table_begin_, remark);
            transcript_.write(remark.empty() ? "\n" : fmt::format("({})\n\n", remark));
        }
    }

    void end_paragraph() {
        if (std::exchange(was_struck_, false)) paragraph_ += "~~";
        const std::string text(trim(std::exchange(paragraph_, {})));
        const std::string prefix = std::exchange(prefix_, {});
        if (text.empty()) return;
        if (table_depth_ > 0) {
            cell_ += text + '\n';
        } else {
            transcript_.write(std::exchange(note_, {}) + prefix + text + '\n');
        }
    }

    Transcript& transcript_;
    int& tables_;
    int left_out_depth_ = 0;
    bool is_in_text_ = false;
    bool was_raised_ = false;
    bool was_struck_ = false;
    std::vector<Run> runs_;  // A text box is inside a run, and has runs of its own.
    std::optional<FormField> field_;
    std::string note_;
    std::string prefix_;
    std::string paragraph_;
    int table_depth_ = 0;  // A table inside a cell is that cell's text.
    std::size_t table_begin_ = 0;
    std::size_t span_ = 1;
    int merged_ = 0;
    std::string cell_;
    std::size_t inner_cell_begin_ = 0;
    std::vector<std::string> row_;
};

}  // namespace

void transcribe_word_document(const Package& package, const std::string& main_part, Transcript& transcript) {
    int tables = 0;
    BodyReader(transcript, tables).read(package, main_part);
    const auto relationships = package.relationships_of(main_part);
    for (const std::string_view type : {"footnotes", "endnotes", "comments", "header", "footer"}) {
        for (const Relationship& each : relationships) {
            if (each.type != type) continue;
            bool has_text = false;
            package.parse(each.part, {[&](std::string_view name, const Attributes&) { has_text |= name == "t"; }});
            if (!has_text) continue;
            transcript.write(fmt::format("\n## ({})\n", type));
            BodyReader(transcript, tables).read(package, each.part);
        }
    }
}

}  // namespace browser_agent::documents
