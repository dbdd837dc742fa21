#include "config/env_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

std::string with_line_feeds(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at, 2) != "\r\n") result += text[at] == '\r' ? '\n' : text[at];
    }
    return result;
}

// Leaves the line feed in `rest`.
std::string_view take_line(std::string_view& rest) {
    const auto line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size());
    return line;
}

bool is_empty_or_comment(std::string_view line) {
    return trim(line).empty() || trim(line).starts_with('#');
}

// A # starts a comment only after a blank, so pass#word is a value.
std::string without_comment(std::string_view line) {
    return std::string(trim(line.substr(0, std::min(line.find(" #"), line.find("\t#")))));
}

// `rest` starts at the opening quote. The value may span lines.
std::string take_quoted(std::string_view& rest) {
    constexpr std::string_view escapes = "nrt\"\\$";
    constexpr std::string_view meanings = "\n\r\t\"\\$";
    const char quote = rest.front();
    std::string value;
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == quote) {
            rest.remove_prefix(at + 1);
            if (is_empty_or_comment(take_line(rest))) return value;
            throw Error(Code::BadInput, "there is more text after the closing quote");
        }
        if (quote == '"' && rest[at] == '\\' && at + 1 < rest.size() && contains(escapes, rest.substr(at + 1, 1))) {
            value += meanings[escapes.find(rest[++at])];
        } else {
            value += rest[at];
        }
    }
    throw Error(Code::BadInput, "a quote is never closed");
}

void take_entry(std::string_view& rest, Environment& into) {
    const std::string_view start = rest;
    const auto line = take_line(rest);
    if (is_empty_or_comment(line)) return;
    const auto equals = line.find('=');
    auto name = trim(line.substr(0, equals));
    if (name.starts_with("export") && name.size() > 6 && is_blank(name[6])) name = trim(name.substr(6));
    if (equals == std::string_view::npos || !is_variable_name(name)) {
        throw Error(Code::BadInput, "the line does not look like NAME=value");
    }
    const auto value = trim(line.substr(equals + 1));
    const bool quoted = value.starts_with('"') || value.starts_with('\'');
    if (quoted) rest = start.substr(value.data() - start.data());
    into.variables[std::string(name)] = quoted ? take_quoted(rest) : without_comment(line.substr(equals + 1));
}

}  // namespace

bool is_variable_name(std::string_view text) {
    return !text.empty() &&
           ascii_lower(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") == std::string::npos;
}

Environment parse_env_file(std::string_view text, std::string_view source) {
    const std::string lines = with_line_feeds(text);
    Environment environment;
    for (std::string_view rest = lines; !rest.empty(); rest.remove_prefix(rest.empty() ? 0 : 1)) {
        const char* const entry = rest.data();
        try {
            take_entry(rest, environment);
        } catch (const Error& error) {
            throw Error(Code::BadInput, "{}:{}: {}.", source, std::count(lines.data(), entry, '\n') + 1, error.what());
        }
    }
    return environment;
}

Environment with_env_file(Environment environment, const Options& options) {
    if (options.env_file.empty()) return environment;
    const Environment file = parse_env_file(read_text_file(options.env_file), options.env_file);
    for (const auto& [name, value] : file.variables) {
        if (!environment.get(name)) environment.variables[name] = value;
    }
    return environment;
}

}  // namespace browser_agent
