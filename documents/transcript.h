// What the reader makes of a document: its text, and where in that its pages and tables are.
#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/json.h"

namespace browser_agent::documents {

// `why` goes on from the file's name, as in "is damaged: it has no sheets".
[[nodiscard]] Error unreadable(std::string_view why);

class Transcript {
public:
    explicit Transcript(std::ostream& text) : text_(text) {}

    // These throw ResourceLimit.
    void write(std::string_view text);
    // As a line of CSV.
    void write_row(const std::vector<std::string>& cells);

    [[nodiscard]] std::size_t size() const { return size_; }

    // What was written from `begin` on. `kind` is "page", "picture" (a page that its text does not tell), "table" or
    // "hidden table".
    void add_section(std::string_view kind, std::string_view name, std::size_t begin, std::string_view remark = "");
    [[nodiscard]] const Json& sections() const { return sections_; }

private:
    std::ostream& text_;
    std::size_t size_ = 0;
    Json sections_ = Json::array();
};

}  // namespace browser_agent::documents
