#include "documents/transcript.h"

#include "base/text.h"

namespace browser_agent::documents {
namespace {

constexpr std::size_t most_bytes = std::size_t{512} << 20;
constexpr std::size_t most_sections = 20'000;

}  // namespace

Error unreadable(std::string_view why) {
    return {Code::ToolFailed, "{}.", why};
}

void Transcript::write(std::string_view text) {
    size_ += text.size();
    if (size_ > most_bytes) throw Error(Code::ResourceLimit, "unpacks to more than {} MiB.", most_bytes >> 20);
    if (!(text_ << text)) throw unreadable("cannot be unpacked, as the temporary folder takes no more");
}

void Transcript::write_row(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data()) line += ',';
        const bool needs_quotes = cell.find_first_of(",\"\r\n") != std::string::npos;
        line += needs_quotes ? '"' + replace_all(cell, "\"", "\"\"") + '"' : cell;
    }
    write(line + '\n');
}

void Transcript::add_section(std::string_view kind, std::string_view name, std::size_t begin, std::string_view remark) {
    if (sections_.size() == most_sections)
        throw Error(Code::ResourceLimit, "has more than {} pages or tables.", most_sections);
    sections_.push_back({{"kind", kind}, {"name", name}, {"begin", begin}, {"end", size_}, {"remark", remark}});
}

}  // namespace browser_agent::documents
