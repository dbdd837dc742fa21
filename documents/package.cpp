#include "documents/package.h"

#include <expat.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <exception>
#include <filesystem>

#include "base/text.h"
#include "documents/transcript.h"

namespace browser_agent::documents {
namespace {

std::string_view local_name(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

// Carries exceptions past the C library, which calls back.
class XmlParser {
public:
    XmlParser(const std::string& part, const XmlListener& listener) : part_(part), listener_(listener) {
        if (!parser_) throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const char* name, const char** pairs) {
                tell(self, [&](const XmlListener& to) { to.opened(local_name(name), Attributes(pairs)); });
            },
            [](void* self, const char* name) {
                tell(self, [&](const XmlListener& to) { to.closed(local_name(name)); });
            });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
            tell(self, [&](const XmlListener& to) { to.text({text, static_cast<std::size_t>(size)}); });
        });
        // The format forbids them, and their entities can swell a few bytes to gigabytes.
        XML_SetStartDoctypeDeclHandler(parser_.get(), [](void* self, const char*, const char*, const char*, int) {
            tell(self, [](const XmlListener&) { throw unreadable("is damaged: a part of it declares a DTD"); });
        });
    }

    void feed(std::string_view block, bool is_last) {
        if (XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), is_last ? 1 : 0) == XML_STATUS_OK)
            return;
        if (failure_) std::rethrow_exception(failure_);
        if (XML_GetErrorCode(parser_.get()) == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
        throw unreadable(fmt::format("is damaged: {} is no XML ({})", in_quotes(part_),
                                     XML_ErrorString(XML_GetErrorCode(parser_.get()))));
    }

private:
    template <typename Tell>
    static void tell(void* data, Tell work) {
        auto& self = *static_cast<XmlParser*>(data);
        try {
            if (!self.failure_) work(self.listener_);
        } catch (...) {
            self.failure_ = std::current_exception();
            XML_StopParser(self.parser_.get(), XML_FALSE);
        }
    }

    const std::string& part_;
    const XmlListener& listener_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::exception_ptr failure_;
};

// Some writers part folders with backslashes.
zip_int64_t place_of(zip* archive, const std::string& part) {
    const zip_int64_t place = zip_name_locate(archive, part.c_str(), ZIP_FL_NOCASE);
    return place >= 0 ? place : zip_name_locate(archive, replace_all(part, "/", "\\").c_str(), ZIP_FL_NOCASE);
}

}  // namespace

std::optional<std::string_view> Attributes::find(std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
        if (local_name(pair[0]) == name && !std::string_view(pair[0]).starts_with("xmlns")) return pair[1];
    }
    return std::nullopt;
}

bool Attributes::flag(std::string_view name, bool fallback) const {
    const auto value = find(name);
    return value ? *value == "1" || *value == "true" || *value == "on" : fallback;
}

std::size_t Attributes::count(std::string_view name, std::size_t fallback) const {
    const std::string_view value = trim(find(name).value_or(""));
    const auto number = value.empty() ? fallback : parse_count(value);
    if (!number) throw unreadable(fmt::format("is damaged: an attribute {} is no number", name));
    return *number;
}

Package::Package(zip* archive) {
    if (archive == nullptr) throw unreadable("is damaged or cut short: it begins as a ZIP archive and is none");
    archive_.reset(archive, zip_discard);
}

Package Package::open(const std::string& path) {
    return Package(zip_open(path.c_str(), ZIP_RDONLY, nullptr));
}

Package Package::in_memory(std::string_view bytes) {
    zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip* const archive = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (archive == nullptr) zip_source_free(source);
    return Package(archive);
}

std::vector<std::string> Package::names() const {
    std::vector<std::string> all;
    for (zip_int64_t place = 0; place < zip_get_num_entries(archive_.get(), 0); ++place) {
        if (const char* name = zip_get_name(archive_.get(), place, 0)) all.emplace_back(name);
    }
    return all;
}

void Package::read(const std::string& part, const std::function<void(std::string_view)>& take_block) const {
    const zip_int64_t place = place_of(archive_.get(), part);
    if (place < 0) throw unreadable(fmt::format("is damaged: it lacks {}", in_quotes(part)));
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), place, 0),
                                                                  zip_fclose);
    if (!file && zip_error_code_zip(zip_get_error(archive_.get())) == ZIP_ER_NOPASSWD)
        throw unreadable("is locked with a password");
    std::array<char, 65536> block{};
    while (true) {
        const zip_int64_t size = file ? zip_fread(file.get(), block.data(), block.size()) : -1;
        if (size < 0) throw unreadable(fmt::format("is damaged: {} cannot be unpacked", in_quotes(part)));
        if (size == 0) return;
        take_block({block.data(), static_cast<std::size_t>(size)});
    }
}

void Package::parse(const std::string& part, const XmlListener& listener) const {
    XmlParser parser(part, listener);
    read(part, [&](std::string_view block) { parser.feed(block, false); });
    parser.feed("", true);
}

std::vector<Relationship> Package::relationships_of(const std::string& part) const {
    const std::filesystem::path folder = std::filesystem::path(part).parent_path();
    const std::string list = folder / "_rels" / (std::filesystem::path(part).filename() += ".rels");
    std::vector<Relationship> found;
    if (place_of(archive_.get(), list) < 0) return found;
    parse(list, {[&](std::string_view name, const Attributes& attributes) {
              if (name != "Relationship" || attributes.text("TargetMode") == "External") return;
              const std::string type = attributes.text("Type");
              const auto target = folder / replace_all(attributes.text("Target"), "\\", "/");
              found.push_back(
                  {attributes.text("Id"), type.substr(type.rfind('/') + 1), target.lexically_normal().relative_path()});
          }});
    return found;
}

}  // namespace browser_agent::documents
