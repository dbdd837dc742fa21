#include "credentials/redaction/loose_matcher.h"

#include <algorithm>
#include <array>

namespace browser_agent {
namespace {

constexpr std::size_t root = 0;

// White space, and what is not drawn at all. U+0307 is the dot that lowering a Turkish capital I leaves behind.
bool is_insignificant(char32_t character) {
    if (character < 0x7F) return character <= ' ';
    static constexpr std::array<std::pair<char32_t, char32_t>, 14> ranges{{{0x7F, 0xA0},
                                                                           {0xAD, 0xAD},
                                                                           {0x307, 0x307},
                                                                           {0x34F, 0x34F},
                                                                           {0x61C, 0x61C},
                                                                           {0x1680, 0x1680},
                                                                           {0x180E, 0x180E},
                                                                           {0x2000, 0x200F},
                                                                           {0x2028, 0x202F},
                                                                           {0x205F, 0x206F},
                                                                           {0x3000, 0x3000},
                                                                           {0xFE00, 0xFE0F},
                                                                           {0xFEFF, 0xFEFF},
                                                                           {0xE0000, 0xE01EF}}};
    for (const auto& [first, last] : ranges) {
        if (character <= last) return character >= first;
    }
    return false;
}

// A + or an unknown entity may stand for a space, and a backslash may only quote what follows.
bool may_be_skipped(char32_t character) {
    return is_insignificant(character) || character == '+' || character == '\\' || character == unknown_entity;
}

bool has_one_reading(char32_t character) {
    return character < 0x7F && !opens_escape(character) && !may_be_skipped(character);
}

bool may_have_entity_name(char32_t folded) {
    return !(folded >= 'a' && folded <= 'z') && !(folded >= '0' && folded <= '9');
}

std::u32string significant_characters(std::string_view word) {
    std::u32string characters;
    for (Reading reading; reading.end < word.size();) {
        reading = read_character(word, reading.end);
        if (!is_insignificant(reading.character)) characters += reading.character;
    }
    return characters;
}

}  // namespace

std::size_t LooseMatcher::significant_length(std::string_view word) {
    return significant_characters(word).size();
}

void LooseMatcher::add(std::string_view word, std::size_t label) {
    std::u32string characters = significant_characters(word);
    for (char32_t& character : characters) character = fold_case(character);
    if (characters.at(0) < 128 && characters.at(1) < 128) openings_.set(characters[0] * 128 + characters[1]);
    std::size_t node = root;
    for (const char32_t character : characters) {
        if (nodes_[node].characters.find(character) == std::u32string::npos) {
            nodes_[node].characters += character;
            nodes_[node].children.push_back(nodes_.size());
            nodes_.emplace_back();
        }
        node = nodes_[node].children[nodes_[node].characters.find(character)];
    }
    if (!nodes_[node].label) nodes_[node].label = label;
}

std::vector<Match> LooseMatcher::find(std::string_view text) const {
    std::vector<Match> matches;
    std::vector<Attempt> waiting;
    std::vector<Attempt> due;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool may_begin = may_begin_word(text, at);
        if (!may_begin && waiting.empty()) continue;

        // Of the attempts at one node only the earliest goes on, which bounds the work for each byte.
        std::ranges::sort(waiting);
        const auto later = std::ranges::upper_bound(waiting, at, {}, &Attempt::at);
        due.clear();
        std::ranges::unique_copy(waiting.begin(), later, std::back_inserter(due), {}, &Attempt::node);
        waiting.erase(waiting.begin(), later);
        if (may_begin) due.push_back({at, root, at});
        if (due.empty()) continue;

        advance(due, read_character(text, at), waiting, matches);
        if (!opens_escape(text[at])) continue;
        for (const Reading reading : unescaped_readings(text, at)) advance(due, reading, waiting, matches);
    }
    return matches;
}

char32_t LooseMatcher::fold_case(char32_t character) const {
    if (character < 128) return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
    // By way of the capital, because some have two small forms, as sigma does.
    const auto& letters = std::use_facet<std::ctype<wchar_t>>(unicode_);
    return letters.tolower(letters.toupper(static_cast<wchar_t>(character)));
}

// Rules out most of ordinary text by a look at two bytes.
bool LooseMatcher::may_begin_word(std::string_view text, std::size_t at) const {
    const auto first = static_cast<unsigned char>(text[at]);
    if (first <= ' ' || at + 1 == text.size()) return false;
    const auto second = static_cast<unsigned char>(text[at + 1]);
    if (!has_one_reading(first) || !has_one_reading(second)) return true;
    return openings_[fold_case(first) * 128 + fold_case(second)];
}

void LooseMatcher::advance(const std::vector<Attempt>& attempts, Reading reading, std::vector<Attempt>& waiting,
                           std::vector<Match>& matches) const {
    const char32_t character = fold_case(reading.character);
    const bool skippable = may_be_skipped(reading.character);
    for (const Attempt& attempt : attempts) {
        if (skippable && attempt.node != root) waiting.push_back({reading.end, attempt.node, attempt.begin});
        const Node& node = nodes_[attempt.node];
        for (std::size_t i = 0; i < node.characters.size(); ++i) {
            const char32_t wanted = node.characters[i];
            if (character == unknown_entity ? !may_have_entity_name(wanted) : character != wanted) continue;
            const Node& child = nodes_[node.children[i]];
            if (child.label) matches.push_back({{attempt.begin, reading.end}, *child.label});
            if (!child.children.empty()) waiting.push_back({reading.end, node.children[i], attempt.begin});
        }
    }
}

}  // namespace browser_agent
