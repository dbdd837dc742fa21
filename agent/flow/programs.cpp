#include "agent/flow/programs.h"

#include <algorithm>
#include <cctype>

#include "agent/flow/pattern.h"
#include "base/text.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

bool is_name_byte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '$';
}

// After these, a slash opens a regular expression and does not divide.
bool opens_pattern(std::string_view before) {
    before = trim(before);
    return before.empty() || before.ends_with("return") || contains("(,=:[!&|?{;>", before.substr(before.size() - 1));
}

// Returns where the literal ends. An escape, and the code inside a template, part it into several.
std::size_t add_quoted(std::string_view code, std::size_t at, std::vector<std::string>& literals) {
    const char quote = code[at];
    literals.emplace_back();
    for (++at; at < code.size() && code[at] != quote && (quote == '`' || code[at] != '\n'); ++at) {
        if (quote == '`' && code.substr(at, 2) == "${") {
            const std::size_t end = std::min(code.find('}', at), code.size());
            std::ranges::move(literals_in(code.substr(at + 2, end - at - 2)), std::back_inserter(literals));
            literals.emplace_back();
            at = end;
        } else if (code[at] == '\\' && at + 1 < code.size() && is_name_byte(code[++at])) {
            literals.emplace_back();
        } else if (quote != '/' || !contains("^$*+?", code.substr(at, 1))) {
            literals.back() += code[at];
        }
    }
    return at;
}

// 0 and 1 are in every loop, and 100 in every rounding.
bool is_telling_number(const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos &&
           word.find_first_not_of('0', word.starts_with('1') ? 1 : 0) != std::string::npos;
}

bool has_fixed_position(std::string_view code) {
    for (const std::string_view call : {"nth(", "nth-child(", "nth-of-type(", "nth="}) {
        for (auto at = code.find(call); at != std::string_view::npos; at = code.find(call, at + 1)) {
            if (has_digit(trim(code.substr(at + call.size(), 4)).substr(0, 1))) return true;
        }
    }
    return false;
}

std::vector<std::string> words_of(std::string_view text) {
    return split(text, " \t\n/?&=#,;:!()\"'[]{}<>|.-_+");
}

}  // namespace

std::vector<std::string> literals_in(std::string_view code) {
    std::vector<std::string> literals;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::string_view pair = code.substr(at, 2);
        if (pair == "//" || pair == "/*") {
            at = std::min(pair == "//" ? code.find('\n', at) : code.find("*/", at + 2), code.size()) +
                 (pair == "/*" ? 1 : 0);
        } else if (contains("\"'`", code.substr(at, 1)) || (code[at] == '/' && opens_pattern(code.substr(0, at)))) {
            at = add_quoted(code, at, literals);
        } else if (is_name_byte(code[at])) {
            const bool is_number = has_digit(code.substr(at, 1));
            const std::size_t begin = at;
            while (at + 1 < code.size() && (is_name_byte(code[at + 1]) || (is_number && code[at + 1] == '.'))) ++at;
            if (is_number) literals.emplace_back(code.substr(begin, at + 1 - begin));
        }
    }
    for (std::string& literal : literals) literal = std::string(trim(literal));
    std::erase_if(literals, [](const std::string& literal) { return !has_letter(literal) && !has_digit(literal); });
    return literals;
}

bool holds_judgement(const RecordedAction& recorded, const FlowStep& step, const SeenText& seen,
                     const Templater& templater, std::optional<std::size_t> first_value) {
    const auto is_the_models = [&](const std::string& word) {
        return (has_letter(word) || has_digit(word)) && !templater.is_own(word);
    };
    for (const Json& argument : member(step.action, "args")) {
        const std::string fixed = fixed_part_of(argument.get<std::string>(), " ");
        if (std::ranges::any_of(words_of(fixed), is_the_models)) return true;
    }
    const std::string code = text_at(step.action, "code");
    // The third row may have been the cheapest.
    if (first_value && has_fixed_position(code)) return true;
    const auto was_entered = [&](const std::string& word) {
        return std::ranges::any_of(recorded.entered, [&](const std::string& text) {
            // The words of an address are the site's, as for `navigate`.
            const bool is_address = !written_origin(text).empty();
            return has_words(text.substr(written_origin(text).size()), word) && (!is_address || has_digit(word));
        });
    };
    return std::ranges::any_of(literals_in(code), [&](const std::string& literal) {
        if (!find_placeholders(literal).empty() || !is_the_models(literal)) return false;
        const auto is_given = [&](const std::string& word) {
            // A number beside a value may have been worked out from it, whether it is entered or only compared.
            return is_the_models(word) && (is_telling_number(word) || was_entered(word));
        };
        const bool came_with_value = first_value && seen.has_words(literal, recorded.position) &&
                                     (*first_value == 0 || !seen.has_words(literal, *first_value - 1)) &&
                                     !seen.is_command(literal);
        return came_with_value || std::ranges::any_of(words_of(literal), is_given);
    });
}

}  // namespace browser_agent
