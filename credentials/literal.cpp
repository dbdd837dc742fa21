#include "credentials/literal.h"

namespace browser_agent {
namespace {

constexpr std::string_view marked_brace = "{\uFDD0";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

}  // namespace

std::string marked_literal(std::string_view text) {
    return replaced(text, "{", marked_brace);
}

std::string without_literal_marks(std::string_view text) {
    return replaced(text, marked_brace, "{");
}

}  // namespace browser_agent
