#include "agent/flow/pattern.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "agent/locate/names.h"
#include "base/text.h"

namespace browser_agent {
namespace {

bool is_digit_at(std::string_view text, std::size_t at) {
    return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
}

// Letters of two bytes are those of scripts that put spaces between words. The others part words anywhere.
bool is_letter_at(std::string_view text, std::size_t at) {
    if (at >= text.size()) return false;
    while (at > 0 && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) --at;
    const auto lead = static_cast<unsigned char>(text[at]);
    return std::isalnum(lead) != 0 || (lead >= 0xC3U && lead < 0xE0U);
}

bool is_separator_in_number(std::string_view text, std::size_t at) {
    return at > 0 && is_digit_at(text, at - 1) && is_digit_at(text, at + 1) && (text[at] == '.' || text[at] == ',');
}

bool is_boundary(std::string_view text, std::size_t at) {
    if (at == 0 || at >= text.size()) return true;
    return !(is_letter_at(text, at - 1) && is_letter_at(text, at)) && !is_separator_in_number(text, at) &&
           !is_separator_in_number(text, at - 1);
}

// Where a wildcard that starts at any of `starts` can end.
std::set<std::size_t> wildcard_ends(std::string_view wildcard, std::string_view text,
                                    const std::set<std::size_t>& starts) {
    std::set<std::size_t> ends;
    for (std::size_t at : starts) {
        if (wildcard != any_number) {
            while (ends.insert(at).second && at < text.size() && (wildcard == any_text || text[at] != '/')) ++at;
        } else if (is_digit_at(text, at)) {
            while (is_digit_at(text, at) || is_separator_in_number(text, at)) ++at;
            ends.insert(at);
        }
    }
    return ends;
}

}  // namespace

bool is_wildcard(std::string_view name) {
    return name == any_number || name == any_segment || name == any_text;
}

bool fits(std::string_view pattern, std::string_view text, const Variables& variables) {
    const std::string whole = comparable(without_outer_space(text));
    std::set<std::size_t> reached{0};
    for (const TemplatePiece& piece : template_pieces(without_outer_space(pattern))) {
        if (piece.is_placeholder && is_wildcard(piece.text)) {
            reached = wildcard_ends(piece.text, whole, reached);
            continue;
        }
        const std::string* value = piece.is_placeholder ? find_variable(variables, piece.text) : &piece.text;
        if (value == nullptr || (piece.is_placeholder && without_outer_space(*value).empty())) return false;
        const std::string part = comparable(piece.is_placeholder ? without_outer_space(*value) : *value);
        std::set<std::size_t> next;
        for (const std::size_t at : reached) {
            if (whole.compare(at, part.size(), part) == 0) next.insert(at + part.size());
        }
        reached = std::move(next);
    }
    return reached.contains(whole.size());
}

std::vector<std::string> variables_in_pattern(std::string_view pattern) {
    std::vector<std::string> names = variables_in(pattern);
    std::erase_if(names, is_wildcard);
    return names;
}

std::string fixed_part_of(std::string_view pattern, std::string_view gap) {
    std::string text;
    for (const TemplatePiece& piece : template_pieces(pattern)) text += piece.is_placeholder ? gap : piece.text;
    return text;
}

bool stands_alone(std::string_view text, std::size_t begin, std::size_t end) {
    return is_boundary(text, begin) && is_boundary(text, end);
}

bool has_words(std::string_view text, std::string_view words) {
    const std::string whole = comparable(text);
    const std::string part = comparable(without_outer_space(words));
    for (auto at = whole.find(part); !part.empty() && at != std::string::npos; at = whole.find(part, at + 1)) {
        if (stands_alone(whole, at, at + part.size())) return true;
    }
    return false;
}

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

bool has_letter(std::string_view text) {
    // U+2000 to U+2FFF are punctuation, currencies and symbols, as is most of what comes before U+00C0.
    return std::ranges::any_of(text,
                               [](unsigned char c) { return std::isalpha(c) != 0 || (c >= 0xC3U && c != 0xE2U); });
}

std::string written_origin(std::string_view url) {
    const auto scheme_end = url.find("://");
    if (scheme_end == std::string_view::npos) return "";
    return std::string(url.substr(0, url.find_first_of("/?#", scheme_end + 3)));
}

std::string place_of(std::string_view url, std::string_view home) {
    if (!home.empty() && written_origin(url) == home) url.remove_prefix(home.size());
    std::string place(url.substr(0, url.find_first_of("?#")));
    const auto fragment = url.substr(std::min(url.find('#'), url.size()));
    if (fragment.starts_with("#/") || fragment.starts_with("#!")) place += fragment.substr(0, fragment.find('?'));
    return place;
}

std::optional<std::string> covering_both(std::string_view one, std::string_view other) {
    if (written_origin(one) != written_origin(other) || std::ranges::count(one, '/') != std::ranges::count(other, '/'))
        return std::nullopt;
    for (std::string both;; both += '/') {
        const auto first = one.substr(0, one.find('/'));
        const auto second = other.substr(0, other.find('/'));
        both += first == second ? std::string(first) : template_of({{std::string(any_segment), true}});
        if (second.size() == other.size()) return both;
        one.remove_prefix(first.size() + 1);
        other.remove_prefix(second.size() + 1);
    }
}

}  // namespace browser_agent
