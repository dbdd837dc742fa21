#include "base/encoding.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/error.h"

namespace browser_agent {
namespace {

// glibc lets through code points above U+10FFFF, which are no UTF-8 to anyone else.
bool exceeds_unicode(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (static_cast<unsigned char>(text[at]) >= 0xF4 && text.substr(at, 2) >= "\xF4\x90") return true;
    }
    return false;
}

}  // namespace

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
    std::string text;
    std::array<char, 16384> block{};
    char* input = bytes.data();
    for (std::size_t input_left = bytes.size(); input_left > 0;) {
        char* output = block.data();
        std::size_t room = block.size();
        if (iconv(converter.get(), &input, &input_left, &output, &room) == SIZE_MAX && errno != E2BIG)
            return std::nullopt;
        text.append(block.data(), output);
    }
    if (exceeds_unicode(text)) return std::nullopt;
    return text;
}

std::string follow_byte_order_mark(std::string bytes, std::string_view source) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        if (auto text = to_utf8(std::move(bytes), "UTF-16")) return std::move(*text);
        throw Error(Code::BadInput, "{} is damaged UTF-16. Save it as UTF-8.", source);
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

std::string from_utf8_or_western(std::string text, std::string_view source) {
    if (text.find('\0') == std::string::npos) {
        if (to_utf8(text, "UTF-8")) return text;
        if (auto western = to_utf8(std::move(text), "WINDOWS-1252")) return std::move(*western);
    }
    throw Error(Code::BadInput, "{} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.", source);
}

}  // namespace browser_agent
