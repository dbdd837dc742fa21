#include "base/text/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using namespace std::string_view_literals;

struct ByteOrderMark {
    std::string_view bytes;
    std::string_view encoding;
};

// UTF-32 comes first, since its mark can start like that of UTF-16.
constexpr std::array<ByteOrderMark, 5> byte_order_marks{{{"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                         {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                         {"\xFF\xFE", "UTF-16LE"},
                                                         {"\xFE\xFF", "UTF-16BE"},
                                                         {"\xEF\xBB\xBF", "UTF-8"}}};

using Converter = std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)>;

Converter open_converter(const std::string& encoding) {
    // To iconv, an empty name is the locale's encoding, and one such as UTF-8//IGNORE drops what it cannot read.
    if (!trim(encoding).empty() && !contains(encoding, "/")) {
        iconv_t opened = iconv_open("UTF-8", encoding.c_str());
        if (reinterpret_cast<std::intptr_t>(opened) != -1) return {opened, iconv_close};
    }
    throw Error(Code::BadInput, "There is no encoding \"{}\". Give a name from `iconv --list`, such as windows-1252.",
                printable(encoding));
}

// Appends as much as is valid, and returns whether that was all.
bool convert(const Converter& converter, std::string& bytes, std::string& text) {
    std::array<char, 16384> block{};
    char* input = bytes.data();
    std::size_t input_left = bytes.size();
    for (bool is_flush = false; !is_flush;) {
        // Some converters hold back a letter, in case an accent follows.
        is_flush = input_left == 0;
        char* output = block.data();
        std::size_t output_left = block.size();
        const std::size_t count =
            iconv(converter.get(), is_flush ? nullptr : &input, &input_left, &output, &output_left);
        const bool is_valid = count != SIZE_MAX || errno == E2BIG;
        text.append(block.data(), output);
        if (!is_valid) return false;
    }
    return true;
}

// Zeros are what UTF-16 looks like without its mark. And glibc lets through code points above U+10FFFF.
std::size_t length_of_plain_text(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte == 0 || (byte >= 0xF4 && text.substr(at, 2) >= "\xF4\x90")) return at;
    }
    return text.size();
}

std::ptrdiff_t line_after(std::string_view text) {
    return 1 + std::ranges::count_if(replace_all(text, "\r\n", "\n"), [](char c) { return c == '\n' || c == '\r'; });
}

}  // namespace

std::string decode_text(std::string bytes, std::string_view source, std::string encoding, std::string_view remedy) {
    const auto* const mark =
        std::ranges::find_if(byte_order_marks, [&](const auto& each) { return bytes.starts_with(each.bytes); });
    if (mark != byte_order_marks.end()) {
        bytes.erase(0, mark->bytes.size());
        encoding = mark->encoding;
        remedy = "The file's byte order mark says that it is. Mend the line, and save the file as UTF-8.";
    }
    std::string text;
    const bool is_valid = convert(open_converter(encoding), bytes, text);
    const std::size_t length = length_of_plain_text(text);
    if (is_valid && length == text.size()) return text;
    const bool is_zero = length < text.size() && text[length] == '\0';
    throw Error(Code::BadInput, "{}:{}: this line is not {} text{}. {}", source,
                line_after(std::string_view(text).substr(0, length)), encoding,
                is_zero ? ": it has a zero byte, as padding or UTF-16 does" : "", remedy);
}

}  // namespace browser_agent
