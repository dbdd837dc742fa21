#include "agent/task/variables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/net/url.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_variable_name = 100;
constexpr std::string_view escaped_brace = "{{}";

// Of the placeholder that the text starts with, or 0. JSON and code have marks that no column's name has.
std::size_t placeholder_length(std::string_view text) {
    if (!text.starts_with('{')) return 0;
    const auto end = text.substr(0, longest_variable_name + 2).find_first_of("{}\":;=\n", 1);
    return end != std::string_view::npos && text[end] == '}' && !trim(text.substr(1, end - 1)).empty() ? end + 1 : 0;
}

std::size_t secret_length(std::string_view text) {
    const std::size_t inner = text.starts_with("{{") ? placeholder_length(text.substr(1)) : 0;
    return inner > 0 && text.substr(inner + 1).starts_with('}') ? inner + 2 : 0;
}

std::string with_braces_escaped(std::string_view text) {
    std::string written;
    while (!text.empty()) {
        const std::size_t length = std::max<std::size_t>(secret_length(text), 1);
        // A brace that is not closed here could be by what follows.
        const bool could_open = length == 1 && text.starts_with('{') &&
                                (placeholder_length(text) > 0 || text.starts_with("{{") || !contains(text, "}"));
        written += could_open ? escaped_brace : text.substr(0, length);
        text.remove_prefix(length);
    }
    return written;
}

// Whether the address so far has come past its host.
bool is_past_host(std::string_view start) {
    const auto scheme_end = start.find("://");
    return start.find_first_of("/?#", scheme_end == std::string_view::npos ? 0 : scheme_end + 3) !=
           std::string_view::npos;
}

template <typename Write>
std::string expand_with(std::string_view text, const Variables& variables, Write write) {
    std::string expanded;
    for (const TemplatePiece& piece : template_pieces(text)) {
        const std::string* value = piece.is_placeholder ? find_variable(variables, piece.text) : nullptr;
        if (value != nullptr) {
            expanded += write(*value, expanded);
        } else {
            expanded += piece.is_placeholder ? "{" + piece.text + "}" : piece.text;
        }
    }
    return expanded;
}

}  // namespace

const std::string* find_variable(const Variables& variables, std::string_view name) {
    if (const auto exact = variables.find(std::string(name)); exact != variables.end()) return &exact->second;
    const std::string wanted = fold_case(trim(name));
    const auto found =
        std::ranges::find_if(variables, [&](const auto& entry) { return fold_case(trim(entry.first)) == wanted; });
    return found == variables.end() ? nullptr : &found->second;
}

std::vector<TemplatePiece> template_pieces(std::string_view text) {
    std::vector<TemplatePiece> pieces;
    while (!text.empty()) {
        if (const std::size_t length = placeholder_length(text); length > 0) {
            pieces.push_back({std::string(text.substr(1, length - 2)), true});
            text.remove_prefix(length);
            continue;
        }
        if (pieces.empty() || pieces.back().is_placeholder) pieces.emplace_back();
        const std::size_t length = std::max<std::size_t>(secret_length(text), 1);
        pieces.back().text += text.substr(0, length);
        text.remove_prefix(text.starts_with(escaped_brace) ? escaped_brace.size() : length);
    }
    return pieces;
}

std::string template_of(const std::vector<TemplatePiece>& pieces) {
    std::string text;
    for (const TemplatePiece& piece : pieces)
        text += piece.is_placeholder ? "{" + piece.text + "}" : with_braces_escaped(piece.text);
    return text;
}

std::vector<std::string> variables_in(std::string_view text) {
    std::vector<std::string> names;
    for (const TemplatePiece& piece : template_pieces(text)) {
        if (piece.is_placeholder && std::ranges::count(names, piece.text) == 0) names.push_back(piece.text);
    }
    return names;
}

std::string expand(std::string_view text, const Variables& variables) {
    return expand_with(text, variables, [](const std::string& value, const std::string&) { return value; });
}

std::string expand_address(std::string_view address, const Variables& variables) {
    return expand_with(address, variables, [](const std::string& value, const std::string& before) {
        if (before.empty()) return value;
        const bool is_in_path = is_past_host(before) && !contains(before, "?");
        return percent_encoded(value, is_in_path && !contains(value, "..") && before != "/" ? "/" : "");
    });
}

bool has_variable_site(std::string_view address) {
    std::string before;
    for (const TemplatePiece& piece : template_pieces(address)) {
        if (piece.is_placeholder) return !is_past_host(before);
        before += piece.text;
    }
    return false;
}

}  // namespace browser_agent
