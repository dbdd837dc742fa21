// Turns the words of one run into templates and patterns for the next, by finding the variables' values in them.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "agent/task/variables.h"

namespace browser_agent {

enum class Numbers : std::uint8_t {
    Kept,
    Amounts,  // Counts in brackets, prices, and numbers beside a variable may be any.
    Any,
};

class Templater {
public:
    // `own_words` are the operator's, without the variables: what is found there does not change with them.
    Templater(Variables variables, std::string own_words);

    // For text that was entered. The name of its field decides between variables of equal value.
    [[nodiscard]] std::string text_template(std::string_view text, std::string_view field = "");
    [[nodiscard]] std::string address_template(std::string_view url);
    // For code, keys and numbers, which take no variables.
    void note_fixed(std::string_view text);
    // For the pattern by which an element was chosen.
    void note_choice(std::string_view pattern);

    [[nodiscard]] std::string pattern(std::string_view text, Numbers numbers) const;
    // Has no variables in it.
    [[nodiscard]] std::string plain_pattern(std::string_view text, Numbers numbers) const;
    // For what the page says, which may repeat a value in its own way: any text can stand for one.
    [[nodiscard]] std::string loose_pattern(std::string_view text) const;
    // Parts of the path that may be an id or stem from a value become wildcards.
    [[nodiscard]] std::string place_pattern(std::string_view place, bool end_varies) const;

    // The variables whose part in the entered texts cannot be told from this one run.
    [[nodiscard]] std::set<std::string> doubtful() const;
    [[nodiscard]] const Variables& variables() const { return variables_; }
    [[nodiscard]] bool is_own(std::string_view words) const;

private:
    struct Spelling {
        std::string text;
        std::string name;
    };
    struct Reading {
        std::vector<TemplatePiece> pieces;
        std::set<std::string> passed_over;  // Their values stood amid the operator's own words.
    };

    [[nodiscard]] Reading read(std::string_view text, const std::vector<Spelling>& spellings) const;
    [[nodiscard]] bool has_part_of(std::string_view text, const Spelling& value) const;
    [[nodiscard]] bool is_own_phrase(std::string_view text, std::size_t begin, std::size_t end) const;
    [[nodiscard]] std::vector<std::string> equals_of(const std::string& name) const;
    [[nodiscard]] std::string entered(Reading reading, std::string_view field);
    [[nodiscard]] std::string with_numbers_opened(const std::vector<TemplatePiece>& pieces, Numbers numbers) const;

    Variables variables_;
    std::string own_words_;
    std::vector<Spelling> in_text_;  // Both with the longest first.
    std::vector<Spelling> in_addresses_;
    std::map<std::string, int> uses_;
    std::set<std::string> explained_;
    std::set<std::string> doubtful_;
};

}  // namespace browser_agent
