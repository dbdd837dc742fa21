// Finds words in text whatever their letter case, spacing and escapes, in one pass.
//
// Decoding the text first would not do: in "100%41" nothing says whether "%41" is an A. So the words form a trie, and
// every way of reading each character is followed through it at once.
#pragma once

#include <bitset>
#include <locale>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/native.h"
#include "credentials/redaction/escapes.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {

struct Match {
    ByteRange range;
    std::size_t label = 0;
};

class LooseMatcher {
public:
    // How many of the word's characters a match rests on: all but white space and invisible ones.
    [[nodiscard]] static std::size_t significant_length(std::string_view word);

    // The word needs at least two significant characters.
    void add(std::string_view word, std::size_t label);

    // In no particular order. Matches may overlap.
    [[nodiscard]] std::vector<Match> find(std::string_view text) const;

private:
    struct Node {
        std::u32string characters;
        std::vector<std::size_t> children;  // One for each of `characters`.
        std::optional<std::size_t> label;   // Set where a word ends.
    };

    // A match under way, which began at the byte `begin` and goes on at the byte `at`.
    struct Attempt {
        std::size_t at = 0;
        std::size_t node = 0;
        std::size_t begin = 0;

        friend auto operator<=>(const Attempt&, const Attempt&) = default;
    };

    [[nodiscard]] char32_t fold_case(char32_t character) const;
    [[nodiscard]] bool may_begin_word(std::string_view text, std::size_t at) const;
    void advance(const std::vector<Attempt>& attempts, Reading reading, std::vector<Attempt>& waiting,
                 std::vector<Match>& matches) const;

    std::locale unicode_{utf8_locale_name()};
    std::vector<Node> nodes_{1};
    std::bitset<128 * 128> openings_;  // The pairs of ASCII characters that words begin with.
};

}  // namespace browser_agent
