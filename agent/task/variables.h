// The {name} that stands for a variable in a task, an address or a flow. A {{name}} is a secret, and is left alone.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace browser_agent {

using Variables = std::map<std::string, std::string>;

// In any letter case, and with any spaces around it. Null if there is none of that name.
[[nodiscard]] const std::string* find_variable(const Variables& variables, std::string_view name);

struct TemplatePiece {
    std::string text;  // A placeholder's is the name between its braces.
    bool is_placeholder = false;
};

// {{} stands for a single opening brace.
[[nodiscard]] std::vector<TemplatePiece> template_pieces(std::string_view text);
// The template that has these pieces.
[[nodiscard]] std::string template_of(const std::vector<TemplatePiece>& pieces);

// Each once, in order.
[[nodiscard]] std::vector<std::string> variables_in(std::string_view text);

// What is put in is not searched again. Braces around any other name stay as they are.
[[nodiscard]] std::string expand(std::string_view text, const Variables& variables);
// Escapes the values, so that none can change the address around it. One at the very start is an address itself.
[[nodiscard]] std::string expand_address(std::string_view address, const Variables& variables);

// Whether a variable's value could decide which site the address is on.
[[nodiscard]] bool has_variable_site(std::string_view address);

}  // namespace browser_agent
