// Stretches of a text file of any size, with secrets taken out. This is the one way in for a file's text.
#pragma once

#include <cstddef>
#include <string>

#include "agent/files/reader.h"
#include "credentials/redaction/redactor.h"

namespace browser_agent {

// 0 for what is no plain file.
[[nodiscard]] std::size_t size_of_file(const fs::path& path);
// Fewer where the file ends.
[[nodiscard]] std::string bytes_of(const fs::path& path, ByteRange range);
[[nodiscard]] std::size_t count_secrets(const fs::path& path, const Redactor& redactor, const Progress& progress);

class TextFile {
public:
    TextFile(NamedPath file, const Redactor& redactor);

    // Without a byte order mark.
    [[nodiscard]] ByteRange whole() const { return whole_; }

    // The text of about `wanted`, which lies in `span`. An end inside the span moves on to a line's end if one is near,
    // and past a secret, so that neighbouring stretches add up to the span and none has a part of a secret. Throws
    // ToolFailed for what is not UTF-8.
    [[nodiscard]] std::string read(ByteRange wanted, ByteRange span) const;

private:
    void require_text(const std::string& bytes, std::size_t begin) const;

    NamedPath file_;
    const Redactor& redactor_;
    ByteRange whole_;
};

}  // namespace browser_agent
