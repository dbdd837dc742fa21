#include "credentials/literal.h"

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::string_view marked_brace = "{\uFDD0";

}  // namespace

std::string marked_literal(std::string_view text) {
    return replace_all(text, "{", marked_brace);
}

std::string without_literal_marks(std::string_view text) {
    return replace_all(text, marked_brace, "{");
}

}  // namespace browser_agent
