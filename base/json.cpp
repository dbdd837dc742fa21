#include "base/json.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <vector>

#include "base/error.h"

namespace browser_agent {
namespace {

constexpr std::size_t escape_length = 6;  // \uXXXX
constexpr int most_ordered_fields = 5000;

// The code unit of the \u escape at `at`, or 0.
unsigned escaped_unit(std::string_view text, std::size_t at) {
    unsigned unit = 0;
    if (at + escape_length <= text.size() && text.substr(at, 2) == "\\u") {
        std::from_chars(text.data() + at + 2, text.data() + at + escape_length, unit, 16);
    }
    return unit;
}

// Chromium and models both emit halves of surrogate pairs, which the parser rejects.
std::string without_lone_surrogates(std::string text) {
    const auto is_high = [](unsigned unit) { return unit >= 0xD800 && unit <= 0xDBFF; };
    const auto is_low = [](unsigned unit) { return unit >= 0xDC00 && unit <= 0xDFFF; };
    for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        const unsigned unit = escaped_unit(text, at);
        if (is_high(unit) && is_low(escaped_unit(text, at + escape_length))) {
            at += escape_length;
        } else if (is_high(unit) || is_low(unit)) {
            text.replace(at, escape_length, "\\ufffd");
        }
    }
    return text;
}

struct Shape {
    int depth = 0;
    int width = 0;  // The most fields in one object.
};

// Copying and printing a value recurse, so depth is checked before one exists.
Shape shape_of(std::string_view text) {
    Shape shape;
    std::vector<int> fields{0};  // So far, of each value that is open.
    bool in_string = false;
    for (std::size_t at = 0; at < text.size() && shape.depth <= max_json_depth; ++at) {
        const char c = text[at];
        if (c == '\\') ++at;
        if (c == '"') in_string = !in_string;
        if (in_string) continue;
        if (c == '[' || c == '{') {
            shape.depth = std::max(shape.depth, static_cast<int>(fields.size()));
            fields.push_back(0);
        }
        if ((c == ']' || c == '}') && fields.size() > 1) fields.pop_back();
        if (c == ':') shape.width = std::max(shape.width, ++fields.back());
    }
    return shape;
}

// Keeping keys in their order takes the square of their number, so in a text with very many they are sorted instead.
Json parsed(std::string_view text, Shape shape) {
    if (shape.width <= most_ordered_fields) return Json::parse(text, nullptr, false);
    return Json(nlohmann::json::parse(text, nullptr, false));
}

}  // namespace

std::optional<Json> parse_json(std::string_view text) {
    const Shape shape = shape_of(text);
    if (shape.depth > max_json_depth) return std::nullopt;
    Json value = parsed(text, shape);
    if (value.is_discarded()) value = parsed(without_lone_surrogates(std::string(text)), shape);
    if (value.is_discarded()) return std::nullopt;
    return value;
}

Json parse_written_json(std::string_view text, std::string_view source) {
    const auto limit_depth = [&](int depth, Json::parse_event_t, const Json&) {
        if (depth <= max_json_depth) return true;
        throw Error(Code::BadInput, "{} nests deeper than {} levels.", source, max_json_depth);
    };
    try {
        return Json::parse(text, limit_depth, true, true);
    } catch (const Json::exception& error) {
        // The library quotes what it last read, which may be a key or a password.
        std::string_view reason = error.what();
        reason = reason.substr(0, reason.find("; last read"));
        throw Error(Code::BadInput, "{} is not valid JSON: {}.", source, reason.substr(reason.find("] ") + 2));
    }
}

std::string to_text(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string plain_text(const Json& value, int indent) {
    return value.is_string() ? value.get<std::string>() : to_text(value, indent);
}

std::string in_quotes(std::string_view text) {
    return to_text(Json(text));
}

const Json& member(const Json& object, std::string_view key) {
    static const Json null;
    const auto found = object.find(key);
    return found == object.end() ? null : *found;
}

std::string text_at(const Json& object, std::string_view key, std::string_view fallback) {
    const Json& value = member(object, key);
    return value.is_string() ? value.get<std::string>() : std::string(fallback);
}

double number_at(const Json& object, std::string_view key, double fallback) {
    const Json& value = member(object, key);
    return value.is_number() ? value.get<double>() : fallback;
}

int integer_at(const Json& object, std::string_view key, int fallback) {
    using Limits = std::numeric_limits<int>;
    return static_cast<int>(std::clamp<double>(number_at(object, key, fallback), Limits::min(), Limits::max()));
}

bool flag_at(const Json& object, std::string_view key, bool fallback) {
    const Json& value = member(object, key);
    return value.is_boolean() ? value.get<bool>() : fallback;
}

}  // namespace browser_agent
