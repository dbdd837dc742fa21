#include "cli/terminal/styled_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cwchar>

#include "base/os/utf8_locale.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// The C library knows the widths of characters only under a UTF-8 locale, which the user's need not be.
std::size_t width_of(std::string_view character, const Utf8Locale& /*in_force*/) {
    constexpr std::size_t widest = 2;  // For what is unknown: a line that is too short does no harm.
    wchar_t code = 0;
    std::mbstate_t state{};
    if (std::mbrtowc(&code, character.data(), character.size(), &state) != character.size()) return widest;
    const int width = wcwidth(code);
    return width < 0 ? widest : static_cast<std::size_t>(width);
}

}  // namespace

std::string without_colours(const StyledText& text) {
    std::string words;
    for (const Span& span : text) words += span.text;
    return printable(words);
}

std::string with_colours(const StyledText& text) {
    constexpr std::array codes{0, 1, 2, 31, 32, 33, 36};
    std::string written;
    for (const Span& span : text) {
        const std::string words = printable(span.text);
        const int code = codes.at(static_cast<std::size_t>(span.style));
        written += code == 0 || words.empty() ? words : fmt::format("\x1B[{}m{}\x1B[0m", code, words);
    }
    return written;
}

std::size_t columns_of(std::string_view text) {
    const Utf8Locale locale;
    std::size_t columns = 0;
    for (const auto character : characters(text)) columns += width_of(character, locale);
    return columns;
}

StyledText cut_to(StyledText text, std::size_t columns) {
    for (Span& span : text) {
        span.text = printable(span.text);
        std::ranges::replace_if(span.text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    }
    if (columns_of(without_colours(text)) <= columns) return text;
    if (columns == 0) return {};

    const Utf8Locale locale;
    StyledText kept;
    std::size_t used = 1;  // By the ellipsis.
    for (const Span& span : text) {
        kept.push_back({"", span.style});
        for (const auto character : characters(span.text)) {
            used += width_of(character, locale);
            kept.back().text += used > columns ? "…" : character;
            if (used > columns) return kept;
        }
    }
    return kept;
}

}  // namespace browser_agent
