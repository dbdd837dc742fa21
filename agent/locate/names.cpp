#include "agent/locate/names.h"

#include <cctype>

#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

constexpr std::string_view no_break_space = "\u00A0";

std::string with_single_spaces(std::string_view text) {
    std::string result;
    for (const auto character : characters(text)) {
        const bool is_space = trim(character).empty() || character == no_break_space;
        if (!is_space || !result.ends_with(' ')) result += is_space ? " " : character;
    }
    return result;
}

// Only in ASCII, since many other scripts put no space between words.
bool are_in_one_word(unsigned char left, unsigned char right) {
    return (std::isalpha(left) != 0 && std::isalpha(right) != 0) ||
           (std::isdigit(left) != 0 && std::isdigit(right) != 0);
}

}  // namespace

NameMatch match_name(std::string_view name, std::string_view wanted) {
    const std::string whole = with_single_spaces(without_outer_space(name));
    const std::string part = with_single_spaces(without_outer_space(wanted));
    if (whole == part) return NameMatch::Exact;
    const std::string folded_whole = fold_case(whole);
    const std::string folded_part = fold_case(part);
    if (folded_whole == folded_part) return NameMatch::CaseFolded;
    return !part.empty() && contains(folded_whole, folded_part) ? NameMatch::Partial : NameMatch::None;
}

bool has_only_as_fragment(std::string_view name, std::string_view wanted) {
    const std::string whole = ' ' + comparable(name) + ' ';
    const std::string part = comparable(without_outer_space(wanted));
    if (part.empty()) return false;
    for (auto at = whole.find(part); at != std::string::npos; at = whole.find(part, at + 1)) {
        if (!are_in_one_word(whole[at - 1], part.front()) && !are_in_one_word(part.back(), whole[at + part.size()]))
            return false;
    }
    return contains(whole, part);
}

std::string comparable(std::string_view text) {
    return fold_case(with_single_spaces(text));
}

std::string_view without_outer_space(std::string_view text) {
    text = trim(text);
    while (text.starts_with(no_break_space)) text = trim(text.substr(no_break_space.size()));
    while (text.ends_with(no_break_space)) text = trim(text.substr(0, text.size() - no_break_space.size()));
    return text;
}

}  // namespace browser_agent
