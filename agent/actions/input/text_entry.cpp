#include "agent/actions/input/text_entry.h"

#include <fmt/format.h>

#include <cctype>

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

std::string letters_and_digits(std::string_view text) {
    std::string kept = fold_case(text);
    std::erase_if(kept, [](unsigned char c) { return std::ispunct(c) != 0 || std::isspace(c) != 0; });
    return kept;
}

}  // namespace

bool is_spoilt(const TextEntry& entry) {
    if (entry.fate != TextEntry::Fate::Changed || !entry.held) return false;
    const auto number = parse_number(trim(*entry.held));
    if (const auto wanted = parse_number(trim(entry.asked)); number && wanted) return number != wanted;
    // "1,5" is not 15.
    if (number && entry.asked.find_first_of(",.") != std::string::npos) return true;
    return !contains(letters_and_digits(*entry.held), letters_and_digits(entry.asked));
}

bool is_remnant(std::string_view held, std::string_view asked) {
    const std::string rest = letters_and_digits(held);
    const std::string whole = letters_and_digits(asked);
    std::size_t found = 0;
    for (const char c : whole) found += found < rest.size() && rest[found] == c ? 1 : 0;
    const auto number = parse_number(held);
    return found == rest.size() && rest.size() < whole.size() && !(number && number == parse_number(asked));
}

std::string held_text(const TextEntry& entry) {
    return entry.held ? in_quotes(shorten(*entry.held, 300)) : "something else";
}

std::string entry_text(const TextEntry& entry) {
    return std::string(trim(loss_text(entry) + fate_text(entry)));
}

}  // namespace browser_agent
