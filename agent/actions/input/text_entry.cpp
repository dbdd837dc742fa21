#include "agent/actions/input/text_entry.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "base/json.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

std::string fate_text(const TextEntry& entry) {
    using enum TextEntry::Fate;
    switch (entry.fate) {
        case Unreadable: return "What it holds cannot be read back.";
        case Changed: return fmt::format("The page changed it: it holds {}.", held_text(entry));
        case SpreadOverFields:
            return fmt::format("It holds {}, and the focus moved on to {}.", held_text(entry), entry.next_field);
        case MadeBlocks: return "The page made a block of each paragraph.";
        case MadeTags: return "The page made tags of the text.";
        default: return "";
    }
}

std::string loss_text(const TextEntry& entry) {
    if (!entry.typed_over.empty())
        return fmt::format("It took the place of the selected {}. ", in_quotes(shorten(entry.typed_over, 60)));
    return entry.replaced_lines > 1 ? fmt::format("It replaced all {} lines. ", entry.replaced_lines) : "";
}

// A mask that fills in the cents first makes "$0.12" of 12, and one without cents makes "$1,250" of 12.50.
bool is_other_amount(std::string held, double wanted) {
    constexpr std::array currencies{"$", "€", "£", "¥", "₹"};
    if (std::ranges::none_of(currencies, [&](const char* sign) { return contains(held, sign); })) return false;
    std::erase_if(held, [](unsigned char c) { return std::isdigit(c) == 0 && c != '.' && c != ','; });
    const std::size_t point = std::min(held.find_last_of(".,"), held.size());
    const std::string units = letters_and_digits(held.substr(0, point));
    const std::string rest = letters_and_digits(held.substr(point));
    const bool is_thousands = rest.size() == 3 && parse_number(units + rest) == std::abs(wanted);
    return !is_thousands && parse_number(fmt::format("0{}.{}0", units, rest)) != std::abs(wanted);
}

}  // namespace

std::string letters_and_digits(std::string_view text) {
    std::string kept = replace_all(fold_case(text), "\u00A0", "");
    std::erase_if(kept, [](unsigned char c) { return std::ispunct(c) != 0 || std::isspace(c) != 0; });
    return kept;
}

bool is_subsequence(std::string_view part, std::string_view whole) {
    for (const char c : whole) part.remove_prefix(part.starts_with(c) ? 1 : 0);
    return part.empty();
}

bool is_spoilt(const TextEntry& entry) {
    if (entry.fate != TextEntry::Fate::Changed || !entry.held) return false;
    const auto number = parse_number(trim(*entry.held));
    const auto wanted = parse_number(trim(entry.asked));
    if (number && wanted) return number != wanted;
    if (wanted && is_other_amount(*entry.held, *wanted)) return true;
    // "1,5" is not 15.
    if (number && entry.asked.find_first_of(",.") != std::string::npos) return true;
    return !contains(letters_and_digits(*entry.held), letters_and_digits(entry.asked));
}

bool is_remnant(std::string_view held, std::string_view asked) {
    const std::string rest = letters_and_digits(held);
    const std::string whole = letters_and_digits(asked);
    const auto number = parse_number(held);
    return is_subsequence(rest, whole) && rest.size() < whole.size() && !(number && number == parse_number(asked));
}

std::string held_text(const TextEntry& entry) {
    return entry.held ? in_quotes(shorten(*entry.held, 300)) : "something else";
}

std::string entry_text(const TextEntry& entry) {
    return std::string(trim(loss_text(entry) + fate_text(entry)));
}

}  // namespace browser_agent
