// What a file is, by its first bytes: sites name files carelessly, and a "bill.pdf" may be a sign-in page.
#pragma once

#include <cstdint>
#include <filesystem>

namespace browser_agent {

enum class FileFormat : std::uint8_t {
    Text,
    WideText,  // UTF-16 or UTF-32, by its byte order mark.
    Pdf,
    Zip,        // As XLSX and DOCX are.
    OldOffice,  // As those are too, once they have a password.
    Image,
    Unknown,
};

[[nodiscard]] FileFormat format_of(const std::filesystem::path& path);

}  // namespace browser_agent
