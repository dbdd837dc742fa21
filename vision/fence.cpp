#include "vision/fence.h"

#include <fmt/format.h>

#include "base/text.h"

namespace browser_agent {
namespace {

// Whether the text goes on as `[12] word "`.
bool looks_like_control(std::string_view text) {
    const auto close = text.find_first_not_of("0123456789", 1);
    if (close == 1 || close == std::string_view::npos || text.substr(close, 2) != "] ") return false;
    const auto space = text.substr(0, close + 40).find(' ', close + 2);
    return space != std::string_view::npos && text.substr(space, 2) == " \"";
}

bool looks_like_tag(std::string_view text) {
    text.remove_prefix(text.starts_with("</") ? 2 : 1);
    return text.starts_with("page") || text.starts_with("dialog") || text.starts_with("frame") ||
           text.starts_with("offscreen") || text.starts_with("results");
}

}  // namespace

std::string defused(std::string_view text) {
    const std::string plain = printable(text);
    std::string safe;
    bool starts_line = true;
    for (std::string_view rest = plain; !rest.empty(); rest.remove_prefix(1)) {
        const char c = rest.front();
        const bool opens_index = c == '[' && rest.size() > 1 && rest[1] >= '0' && rest[1] <= '9';
        if ((opens_index && (starts_line || looks_like_control(rest))) || (c == '<' && looks_like_tag(rest))) {
            safe += '\\';
        }
        safe += c;
        starts_line = c == '\n' || (starts_line && (c == ' ' || c == '\t'));
    }
    return safe;
}

std::string fenced(std::string_view tag, std::string_view content) {
    return fmt::format("<{0}-{1}>\n{2}\n</{0}-{1}>", tag, random_hex(6), trim(content));
}

}  // namespace browser_agent
