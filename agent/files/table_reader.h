// The rows of a CSV file, a sheet or a document's table, a stretch at a time.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/files/document.h"
#include "agent/files/table_layout.h"

namespace browser_agent {

struct TableChoice {
    std::string sheet;                  // Its name, or its number from 1. Empty for the first that shows anything.
    std::optional<std::size_t> header;  // The row's number from 1, or 0 if there is none.
    std::optional<char> delimiter;
};

// Where a file could be read in two ways, it throws ToolFailed with the choice that settles it.
class TableReader {
public:
    TableReader(std::shared_ptr<const Document> document, const TableChoice& choice);

    // No two alike, and none empty. None if the table has no header.
    [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
    // Without empty rows, and the header where it comes again. None at the end.
    [[nodiscard]] std::vector<Cells> next_rows();
    // How the table was taken, so that a title or a row of totals does not pass for data unseen.
    [[nodiscard]] std::string account() const;

private:
    void choose_span(const std::string& sheet);
    void fill();
    [[nodiscard]] std::optional<Cells> take_row();
    void check_width(Cells& cells);

    std::shared_ptr<const Document> document_;
    const Document::Section* section_ = nullptr;
    ByteRange span_;
    std::size_t read_to_ = 0;
    std::string buffer_;
    std::size_t taken_ = 0;  // Of the buffer.
    char delimiter_ = ',';
    std::size_t row_number_ = 0;

    Cells header_;
    std::vector<std::string> columns_;
    std::vector<std::string> titles_;
    std::size_t rows_ = 0;
    std::size_t short_rows_ = 0;
    std::size_t total_rows_ = 0;
    std::map<std::size_t, std::string> odd_numbers_;  // The first of each column that has one.
    Cells first_;
    Cells last_;
};

}  // namespace browser_agent
