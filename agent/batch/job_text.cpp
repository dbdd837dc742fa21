#include "agent/batch/job_text.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

std::string with_line_feeds(std::string_view bytes) {
    std::string text = replace_all(bytes, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

// Lines that were appended by another program would turn all the others into nonsense.
void refuse_mixed_encodings(std::string_view text, std::string_view source) {
    std::size_t in_utf8 = 0;
    std::size_t in_other = 0;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n') + 1);
        text.remove_prefix(line.size());
        if (std::ranges::all_of(line, [](unsigned char byte) { return byte < 0x80; })) continue;
        (to_utf8(std::string(line), "UTF-8") ? in_utf8 : in_other) = number;
        if (in_utf8 == 0 || in_other == 0) continue;
        throw Error(Code::BadInput, "{}:{}: this line is not UTF-8, though line {} is. Save the file as UTF-8.", source,
                    in_other, in_utf8);
    }
}

}  // namespace

std::string job_text(std::string bytes, std::string_view source, const Log& log) {
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw Error(Code::BadInput, "{} is a workbook or an archive. Save its sheet as CSV.", source);
    // UTF-16 without its mark shows by the first letter.
    if (const auto zero = bytes.find('\0'); zero < 2) bytes.insert(0, zero == 0 ? "\xFE\xFF" : "\xFF\xFE");
    std::string text = with_line_feeds(follow_byte_order_mark(std::move(bytes), source));
    if (text.find('\0') == std::string::npos) {
        if (to_utf8(text, "UTF-8")) return text;
        refuse_mixed_encodings(text, source);
        if (auto western = to_utf8(std::move(text), "WINDOWS-1252")) {
            log.warn("{} is not UTF-8, so it is read as Windows-1252.", source);
            return std::move(*western);
        }
    }
    throw Error(Code::BadInput, "{} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.", source);
}

}  // namespace browser_agent
