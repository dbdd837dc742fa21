// Texts, switches, numbers, lists and JSON documents.
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text.h"
#include "config/readers/readers.h"

namespace browser_agent::option_readers {
namespace {

std::string shown(const Json& value) {
    return shorten(to_text(value), 60);
}

std::string as_word(const Json& value) {
    return ascii_lower(value.is_string() ? std::string(trim(value.get<std::string>())) : to_text(value));
}

std::optional<double> as_number(const Json& value) {
    return value.is_number() ? value.get<double>() : parse_number(as_word(value));
}

}  // namespace

std::string read_text(const Json& value) {
    if (!value.is_string()) throw Error(Code::BadInput, "must be text in quotes, but is a JSON {}.", value.type_name());
    return value.get<std::string>();
}

bool read_switch(const Json& value) {
    const std::string word = as_word(value);
    if (word == "true" || word == "1" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "0" || word == "no" || word == "off") return false;
    throw Error(Code::BadInput, "must be true or false, not {}.", shown(value));
}

double read_number(const Json& value, double least, double most) {
    const auto number = as_number(value);
    if (number && *number >= least && *number <= most) return *number;
    throw Error(Code::BadInput, "must be a number from {} to {}, not {}.", least, most, shown(value));
}

std::int64_t read_integer(const Json& value, std::int64_t least, std::int64_t most) {
    const auto number = as_number(value);
    if (number && std::trunc(*number) == *number && *number >= static_cast<double>(least) &&
        *number <= static_cast<double>(most)) {
        return static_cast<std::int64_t>(*number);
    }
    throw Error(Code::BadInput, "must be a whole number from {} to {}, not {}.", least, most, shown(value));
}

Duration read_seconds(const Json& value) {
    constexpr double thirty_days = 30 * 86400;
    return Duration(std::llround(read_number(value, 0.01, thirty_days) * 1000));
}

std::vector<std::string> read_list(const Json& value) {
    if (value.is_string()) {
        const auto parsed = parse_json(value.get<std::string>());
        return parsed && parsed->is_array() ? read_list(*parsed) : std::vector{value.get<std::string>()};
    }
    if (!value.is_array() || !std::ranges::all_of(value, &Json::is_string)) {
        throw Error(Code::BadInput, "must be a list of texts in quotes.");
    }
    return value.get<std::vector<std::string>>();
}

std::size_t read_choice(const Json& value, const std::vector<std::string>& choices) {
    const auto found = std::ranges::find(choices, as_word(value));
    if (found != choices.end()) return found - choices.begin();
    throw Error(Code::BadInput, "must be one of {}, not {}.", join(choices, ", "), shown(value));
}

Json read_document(const Json& value) {
    if (value.is_structured()) return value;
    if (!value.is_string()) throw Error(Code::BadInput, "must be JSON or a file's path, not {}.", shown(value));
    const std::string text(trim(value.get<std::string>()));
    return with_error_prefix("cannot be used.", [&] {
        if (text.starts_with('{') || text.starts_with('[')) return parse_written_json(text, "Its value");
        return parse_written_json(read_text_file(text), text);
    });
}

Json read_object(const Json& value) {
    Json document = read_document(value);
    if (!document.is_object()) throw Error(Code::BadInput, "must be a JSON object.");
    return document;
}

Json read_items(const Json& value) {
    Json document = read_document(value);
    return document.is_array() ? document : Json::array({document});
}

bool holds_object(const Json& value) {
    return value.is_object() || (value.is_string() && trim(value.get<std::string>()).starts_with('{'));
}

void require_keys_among(const Json& value, const std::vector<std::string>& keys) {
    if (!value.is_object()) throw Error(Code::BadInput, "needs an object with the keys {}.", join(keys, ", "));
    for (const auto& [key, unused] : value.items()) {
        if (std::ranges::find(keys, key) != keys.end()) continue;
        throw Error(Code::BadInput, "has an unknown key {}. Did you mean \"{}\"?", in_quotes(key), nearest(key, keys));
    }
}

}  // namespace browser_agent::option_readers
