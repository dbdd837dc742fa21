#include "agent/files/document.h"

#include <algorithm>

#include "base/text.h"
#include "base/text/encoding.h"

namespace browser_agent {
namespace {

using Kind = Document::Section::Kind;

constexpr std::size_t longest_outline = 600;

Kind section_kind_named(std::string_view name) {
    if (name == "picture") return Kind::Picture;
    if (name == "table") return Kind::Table;
    return name == "hidden table" ? Kind::HiddenTable : Kind::Page;
}

bool keeps_ascii(const std::string& encoding) {
    try {
        return decode_text("Az09", "", encoding) == "Az09";
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

Document::Document(NamedPath file, const std::string& encoding, const Redactor& redactor,
                   const Environment& environment, const Progress& progress)
    : file_(std::move(file)), redactor_(redactor), environment_(environment), format_(format_of(file_.path)) {
    switch (format_) {
        case FileFormat::Text: decode(encoding, progress); break;
        case FileFormat::WideText: convert("text", "UTF-8", progress); break;
        case FileFormat::Pdf: convert("pdf", "", progress); break;
        case FileFormat::Zip: convert("office", "", progress); break;
        case FileFormat::Image: sections_.push_back({Kind::Picture}); break;
        case FileFormat::OldOffice:
            throw Error(
                Code::ToolFailed,
                "{} is locked with a password, or in the old XLS or DOC format. Look for CSV, XLSX, DOCX or PDF.",
                in_quotes(name()));
        case FileFormat::Unknown:
            throw Error(Code::ToolFailed, "{} is no text, PDF, XLSX, DOCX or picture, so it cannot be read.",
                        in_quotes(name()));
    }
}

// Under a wrong encoding, a secret would be other letters, from which a program could work it out.
void Document::decode(const std::string& encoding, const Progress& progress) {
    if (encoding.empty()) {
        text_.emplace(file_, redactor_);
        return;
    }
    if (!keeps_ascii(encoding)) {
        throw Error(Code::InvalidAction, "{} is no encoding that extends ASCII, as windows-1252 and Shift_JIS do.",
                    in_quotes(shorten(encoding, 60)));
    }
    convert("text", encoding, progress);
    if (count_secrets(converted_.path, redactor_, progress) < count_secrets(file_.path, redactor_, progress))
        throw Error(Code::NotPermitted, "{} holds a secret, and is not in that encoding.", in_quotes(name()));
}

void Document::convert(const std::string& job, const std::string& argument, const Progress& progress) {
    converted_ = run_reader(job, file_, argument, environment_, progress);
    text_.emplace(NamedPath{name(), converted_.path}, redactor_);
    const auto size = static_cast<double>(text_->whole().end);
    double done = 0;
    const auto place = [&](const Json& section, std::string_view key) {
        done = std::clamp(number_at(section, key), done, size);
        return static_cast<std::size_t>(done);
    };
    for (const Json& section : member(converted_.facts, "sections")) {
        sections_.push_back({section_kind_named(text_at(section, "kind")),
                             redactor_.redact(text_at(section, "name")),
                             {place(section, "begin"), place(section, "end")},
                             text_at(section, "remark")});
    }
    converted_.facts = nullptr;
}

std::string Document::outline() const {
    if (format_ == FileFormat::Image) return "a picture";
    if (format_ == FileFormat::Pdf) return counted(sections_.size(), "page");
    std::vector<std::string> names;
    names.reserve(sections_.size());
    for (const Section& section : sections_) names.push_back(in_quotes(section.name));
    if (names.empty()) return "";
    return fmt::format("{}: {}", counted(names.size(), "table"), shorten(join(names, ", "), longest_outline));
}

std::vector<Document::Part> Document::parts(std::size_t bytes_each) const {
    std::vector<Part> all;
    const auto add_span = [&](ByteRange span) {
        // A short rest goes with the part before it, as that may reach to the end anyway.
        for (std::size_t at = span.begin, end = 0; at < span.end; at = end) {
            end = span.end - at < bytes_each + bytes_each / 8 ? span.end : at + bytes_each;
            all.push_back({{at, end}, span});
        }
    };
    ByteRange rest = text_ ? text_->whole() : ByteRange();
    for (const Section& section : sections_) {
        if (section.kind != Kind::Picture) continue;
        add_span({rest.begin, section.range.begin});
        all.push_back({section.range, section.range, &section});
        rest.begin = section.range.end;
    }
    add_span(rest);
    if (all.empty()) all.push_back({rest, rest});
    return all;
}

std::string Document::text_of(const Part& part) const {
    return text_ ? text_->read(part.range, part.span) : "";
}

std::optional<Picture> Document::picture_of(const Part& part, const Progress& progress) const {
    if (part.picture == nullptr) return std::nullopt;
    if (text_ && !redactor_.find(bytes_of(converted_.path, part.range)).empty()) return std::nullopt;
    const ReaderOutput drawn = run_reader(format_ == FileFormat::Pdf ? "pdf-page" : "image", file_, part.picture->name,
                                          environment_, progress);
    return Picture{PictureFormat::Jpeg,
                   {integer_at(drawn.facts, "width"), integer_at(drawn.facts, "height")},
                   read_file(drawn.path)};
}

}  // namespace browser_agent
