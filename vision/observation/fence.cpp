#include "vision/observation/fence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::array<std::string_view, 5> our_tags{"page", "dialog", "frame", "offscreen", "results"};

// Whether the text goes on as `[12] word "`, however it is padded.
bool looks_like_control(std::string_view text) {
    text = text.substr(0, 64);
    const auto close = text.find(']');
    const auto quote = text.find('"');
    if (quote == std::string_view::npos || close > quote || text.find_first_of("0123456789") > close) return false;
    const std::string_view role = trim(text.substr(close + 1, quote - close - 1));
    return !role.empty() && std::ranges::all_of(role, [](unsigned char c) { return std::isalpha(c) || c >= 0x80; });
}

bool looks_like_tag(std::string_view text) {
    const std::string name = ascii_lower(text.substr(text.starts_with("</") ? 2 : 1, 12));
    return std::ranges::any_of(our_tags, [&](std::string_view tag) { return name.starts_with(tag); });
}

}  // namespace

std::string escaped(std::string_view text) {
    const std::string plain = printable(text);
    std::string safe;
    bool starts_line = true;
    for (std::string_view rest = plain; !rest.empty(); rest.remove_prefix(1)) {
        const char c = rest.front();
        const bool opens_index = c == '[' && rest.size() > 1 && rest[1] >= '0' && rest[1] <= '9';
        if ((opens_index && starts_line) || (c == '[' && looks_like_control(rest)) ||
            (c == '<' && looks_like_tag(rest))) {
            safe += '\\';
        }
        safe += c;
        starts_line = c == '\n' || (starts_line && (c == ' ' || c == '\t'));
    }
    return safe;
}

std::string escaped_in_quotes(std::string_view text) {
    const std::string quoted = in_quotes(printable(text));
    std::string safe;
    for (std::string_view rest = quoted; !rest.empty(); rest.remove_prefix(1)) {
        safe += rest.front() == '<' && looks_like_tag(rest) ? "\\u003c" : rest.substr(0, 1);
    }
    return safe;
}

Fence::Fence(std::string_view tag)
    : opening(fmt::format("<{}-{}>", tag, random_hex(6))), closing("</" + opening.substr(1)) {}

std::string fenced(std::string_view tag, std::string_view content) {
    const Fence fence(tag);
    return fmt::format("{}\n{}\n{}", fence.opening, trim(content), fence.closing);
}

}  // namespace browser_agent
