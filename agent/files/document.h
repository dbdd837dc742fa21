// A file of any format that can be read, as text in numbered parts, with pictures for what is not text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agent/files/file_format.h"
#include "agent/files/text_file.h"
#include "vision/picture.h"

namespace browser_agent {

// Every failure is ToolFailed or ResourceLimit, in words that name the file.
class Document {
public:
    struct Section {
        enum class Kind : std::uint8_t { Page, Picture, Table, HiddenTable };

        Kind kind = Kind::Page;
        std::string name;  // A page's is its number.
        ByteRange range;
        std::string remark;
    };
    struct Part {
        ByteRange range;
        ByteRange span;                    // What it was cut from.
        const Section* picture = nullptr;  // Such a page is a part of its own.
    };

    // `encoding` is for text that is not UTF-8, and may be empty.
    Document(NamedPath file, const std::string& encoding, const Redactor& redactor, const Environment& environment,
             const Progress& progress);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    [[nodiscard]] const std::string& name() const { return file_.name; }
    [[nodiscard]] FileFormat format() const { return format_; }
    [[nodiscard]] const TextFile& text() const { return text_.value(); }
    [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
    // Such as "12 pages", or the names of its tables. Empty for plain text.
    [[nodiscard]] std::string outline() const;

    // Never empty.
    [[nodiscard]] std::vector<Part> parts(std::size_t bytes_each) const;
    [[nodiscard]] std::string text_of(const Part& part) const;
    // Nothing if the part has none, or if it would show a secret.
    [[nodiscard]] std::optional<Picture> picture_of(const Part& part, const Progress& progress) const;

private:
    void decode(const std::string& encoding, const Progress& progress);
    void convert(const std::string& job, const std::string& argument, const Progress& progress);

    NamedPath file_;
    const Redactor& redactor_;
    const Environment& environment_;
    FileFormat format_;
    ReaderOutput converted_;
    std::optional<TextFile> text_;
    std::vector<Section> sections_;
};

}  // namespace browser_agent
