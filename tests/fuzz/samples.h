// Small documents of each format, made of the parts that a test or the fuzzer gives.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace browser_agent::samples {

using Parts = std::map<std::string, std::string>;

[[nodiscard]] std::string zip_of(const Parts& parts);

struct Workbook {
    Parts sheets;         // The content of each one's <sheetData>, by its name. One whose name starts with _ is hidden.
    std::string strings;  // That of <sst>.
    std::string styles;   // That of <styleSheet>.
    std::string settings;  // Elements of <workbook>.
};
[[nodiscard]] std::string xlsx_of(const Workbook& workbook);

// `body` may use the prefix w.
[[nodiscard]] std::string docx_of(std::string_view body, std::string_view footnotes = "");

// From each page's drawing commands, in which the font is /F1.
[[nodiscard]] std::string pdf_of(const std::vector<std::string>& pages);
// The commands for a line of text.
[[nodiscard]] std::string pdf_line(std::string_view text, int x = 72, int y = 700);

}  // namespace browser_agent::samples
