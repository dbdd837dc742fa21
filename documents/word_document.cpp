// The text of a DOCX file as it reads with its changes accepted, and then its notes, headers and footers.
#include <algorithm>
#include <array>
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
        if (name == "den") add("/");
        if (name == "sup") add("^");
        if (name == "altChunk") transcript_.write("(A document that is embedded here cannot be read.)\n");
        if (name == "tbl" && ++table_depth_ == 1) {
            transcript_.write(fmt::format("\n## Table {}\n", ++tables_));
            table_begin_ = transcript_.size();
        }
        if (table_depth_ != 1) return;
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
        if (name == "sym") add("[symbol]");
        if (name == "pic" || name == "imagedata") add("[picture]");
        if (name == "footnoteReference" || name == "endnoteReference")
            add(fmt::format("[{} {}]", name.substr(0, name.find('R')), attributes.text("id")));
    }

    void close(std::string_view name) {
        is_in_text_ = false;
        if (name == "r" && !runs_.empty()) runs_.pop_back();
        if (name == "p") end_paragraph();
        if (name == "tc" && table_depth_ == 1) {
            row_.emplace_back(trim(std::exchange(cell_, {})));
            row_.resize(row_.size() + std::exchange(span_, 1) - 1);
        }
        if (name == "tr" && table_depth_ == 1) transcript_.write_row(std::exchange(row_, {}));
        if (name == "tbl" && --table_depth_ == 0) {
            transcript_.add_section("table", fmt::format("Table {}", tables_), table_begin_);
            transcript_.write("\n");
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
    std::string note_;
    std::string prefix_;
    std::string paragraph_;
    int table_depth_ = 0;  // A table inside a cell is that cell's text.
    std::size_t table_begin_ = 0;
    std::size_t span_ = 1;
    std::string cell_;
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
