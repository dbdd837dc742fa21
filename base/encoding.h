// From the bytes of a text file to UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace browser_agent {

// Nothing unless the bytes are valid in that encoding, which is named as iconv names it.
[[nodiscard]] std::optional<std::string> to_utf8(std::string bytes, const char* encoding);

// Drops a byte order mark, and converts the text if that says UTF-16. Throws BadInput, naming `source`.
[[nodiscard]] std::string follow_byte_order_mark(std::string bytes, std::string_view source);

// Text that is not UTF-8 is taken for Windows-1252, which Windows calls ANSI. Throws BadInput, naming `source`.
[[nodiscard]] std::string from_utf8_or_western(std::string text, std::string_view source);

}  // namespace browser_agent
