#include "agent/files/file_format.h"

#include <algorithm>
#include <initializer_list>

#include "agent/files/text_file.h"
#include "base/text.h"

namespace browser_agent {

FileFormat format_of(const std::filesystem::path& path) {
    using namespace std::string_view_literals;
    const std::string start = bytes_of(path, {0, 1024});
    const auto starts_with = [&](std::initializer_list<std::string_view> marks) {
        return std::ranges::any_of(marks, [&](std::string_view mark) { return start.starts_with(mark); });
    };
    const bool has_zero = contains(start, "\0"sv);
    // A server may print a warning before it.
    if (starts_with({"%PDF-"}) || (contains(start, "%PDF-") && ascii_lower(path.extension().string()) == ".pdf"))
        return FileFormat::Pdf;
    if (starts_with({"PK\3\4", "PK\5\6"})) return FileFormat::Zip;
    if (starts_with({"\xD0\xCF\x11\xE0"})) return FileFormat::OldOffice;
    if (starts_with({"\x89PNG", "\xFF\xD8\xFF", "GIF87a", "GIF89a"}) || (has_zero && starts_with({"BM"})) ||
        (starts_with({"RIFF"}) && start.find("WEBP") == 8))
        return FileFormat::Image;
    if (starts_with({"\xFF\xFE", "\xFE\xFF", "\0\0\xFE\xFF"sv})) return FileFormat::WideText;
    return has_zero || starts_with({"\x1F\x8B", "\x28\xB5\x2F\xFD"}) ? FileFormat::Unknown : FileFormat::Text;
}

}  // namespace browser_agent
