// From the bytes of a text file to UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace browser_agent {

// The encoding is the one that a byte order mark says, or else `encoding`, as iconv names it. It is never guessed.
// Throws BadInput, with `source:line` and the remedy, for bytes that are not text in it.
[[nodiscard]] std::string decode_text(std::string bytes, std::string_view source, std::string encoding = "UTF-8",
                                      std::string_view remedy = "Save the file as UTF-8.");

}  // namespace browser_agent
