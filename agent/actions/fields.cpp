#include "agent/actions/fields.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr double largest_number = 1e9;

std::optional<Json> as_number(const Json& value, bool whole) {
    std::optional<double> number;
    if (value.is_number()) number = value.get<double>();
    if (value.is_string()) {
        const auto parts = split(value.get<std::string>(), "[]");
        if (parts.size() == 1) number = parse_number(parts[0]);
    }
    if (!number || std::abs(*number) > largest_number) return std::nullopt;
    if (std::trunc(*number) == *number) return static_cast<int>(*number);
    return whole ? std::nullopt : std::optional<Json>(*number);
}

std::optional<Json> as_text(const Json& value, const Field& field) {
    if (value.is_structured()) return std::nullopt;
    std::string text = plain_text(value);
    if (field.choices.empty()) return text;
    const auto choice = std::ranges::find(field.choices, ascii_lower(trim(text)));
    return choice == field.choices.end() ? std::nullopt : std::optional<Json>(*choice);
}

std::optional<Json> as_place(const Json& value) {
    if (const auto index = as_number(value.is_object() ? member(value, "index") : value, true))
        return Json{{"index", *index}};
    const bool is_pair = value.is_array() && value.size() == 2;
    const auto x = as_number(is_pair ? value[0] : member(value, "x"), false);
    const auto y = as_number(is_pair ? value[1] : member(value, "y"), false);
    return x && y ? std::optional(Json{{"x", *x}, {"y", *y}}) : std::nullopt;
}

template <typename Read>
std::optional<Json> as_list(const Json& value, Read read) {
    Json list = Json::array();
    for (const Json& item : value.is_array() ? value : Json::array({value})) {
        const auto converted = read(item);
        if (!converted) return std::nullopt;
        list.push_back(*converted);
    }
    return list;
}

std::optional<Json> converted(const Json& value, const Field& field) {
    switch (field.type) {
        case FieldType::Integer: return as_number(value, true);
        case FieldType::Number: return as_number(value, false);
        case FieldType::Text: return as_text(value, field);
        case FieldType::Flag: {
            const auto word = as_text(value, {.choices = {"true", "false"}});
            return word ? std::optional<Json>(*word == "true") : std::nullopt;
        }
        case FieldType::Texts: return as_list(value, [&](const Json& item) { return as_text(item, field); });
        case FieldType::TextOrTexts: {
            const auto list = as_list(value, [&](const Json& item) { return as_text(item, field); });
            if (!list || list->empty()) return std::nullopt;
            return list->size() == 1 ? list->front() : *list;
        }
        case FieldType::Place: return as_place(value);
        case FieldType::Places: return as_list(value, as_place);
        case FieldType::Object: {
            const auto object = value.is_string() ? parse_json(value.get<std::string>()) : value;
            return object && object->is_object() ? object : std::nullopt;
        }
        case FieldType::Result: return value;
    }
    return std::nullopt;
}

Json field_schema(const Field& field, const Options& options) {
    Json number{{"type", "number"}};
    Json integer{{"type", "integer"}};
    Json text{{"type", "string"}};
    if (!field.choices.empty()) text["enum"] = field.choices;
    const Json point = object_schema({{"x", number}, {"y", number}}, Json::array({"x", "y"}));
    switch (field.type) {
        case FieldType::Integer: return integer;
        case FieldType::Number: return number;
        case FieldType::Text: return text;
        case FieldType::Flag: return {{"type", "boolean"}};
        case FieldType::Texts: return {{"type", "array"}, {"items", text}};
        case FieldType::TextOrTexts: return {{"anyOf", {text, {{"type", "array"}, {"items", text}}}}};
        case FieldType::Place: return {{"anyOf", {object_schema({{"index", integer}}, Json::array({"index"})), point}}};
        case FieldType::Places: return {{"type", "array"}, {"items", point}};
        case FieldType::Object: return {{"type", "object"}};
        case FieldType::Result: {
            // References would point at the wrong root once the schema is inside ours.
            if (options.output_schema.is_null() || contains(to_text(options.output_schema), "\"$ref\"")) return text;
            return options.output_schema;
        }
    }
    return text;
}

// "new_tab" and "NewTab" both mean "newTab".
bool spells(const std::string& key, std::string_view name) {
    return join(split(ascii_lower(key), "_"), "") == ascii_lower(name);
}

const Json& field_in(const Json& written, std::string_view name) {
    for (const auto& [key, value] : written.items()) {
        if (spells(key, name)) return value;
    }
    return member(written, name);
}

template <typename Value>
constexpr bool may_be_absent = false;
template <typename Value>
constexpr bool may_be_absent<std::optional<Value>> = true;
template <typename Value>
constexpr bool may_be_absent<std::vector<Value>> = true;

template <typename Value>
void assign(Value& value, const Json& checked) {
    value = checked.get<Value>();
}
template <typename Value>
void assign(std::optional<Value>& value, const Json& checked) {
    assign(value.emplace(), checked);
}
template <typename Value>
void assign(std::vector<Value>& values, const Json& checked) {
    for (const Json& item : checked.is_array() ? checked : Json::array({checked})) assign(values.emplace_back(), item);
}

template <typename Value>
Json json_of(const Value& value) {
    return value;
}
template <typename Value>
Json json_of(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}
template <typename Value>
Json json_of(const std::vector<Value>& values) {
    return values.empty() ? Json() : Json(values);
}

}  // namespace

BoundField::BoundField(std::string_view field_name, Member bound, std::vector<std::string_view> allowed)
    : Field{field_name, FieldType::Text, false, std::move(allowed)}, member_(bound) {
    using enum FieldType;
    // In the order of Member.
    constexpr std::array types{Integer, Integer, Number, Text, Text, Flag, Flag, Texts, Place, Places, Object, Result};
    static_assert(types.size() == std::variant_size_v<Member>);
    type = types.at(member_.index());
    required = std::visit([]<typename Value>(Value*) { return !may_be_absent<Value>; }, member_);
}

BoundField BoundField::as_required() && {
    required = true;
    return std::move(*this);
}

BoundField BoundField::as_one_or_more() && {
    type = FieldType::TextOrTexts;
    return std::move(*this).as_required();
}

void BoundField::set(const Json& checked) const {
    std::visit([&](auto* value) { assign(*value, checked); }, member_);
}

Json BoundField::get() const {
    const Json value = std::visit([](const auto* bound) { return json_of(*bound); }, member_);
    // Whole numbers are written without a fraction.
    return value.is_null() ? value : converted(value, *this).value_or(value);
}

bool Form::is_available(const Resources& resources) const {
    return objection == nullptr || objection(resources).empty();
}

void Form::require_available(const Resources& resources) const {
    if (!is_available(resources))
        throw Error(Code::NotPermitted, "{} is not available: {}.", name, objection(resources));
}

Json read_fields(const Form& form, const Json& written) {
    Json fields{{"action", form.name}};
    for (const Field& field : form.fields) {
        const Json& value = field_in(written, field.name);
        if (value.is_null() && !field.required) continue;
        const auto checked = value.is_null() ? std::nullopt : converted(value, field);
        if (!checked) {
            throw Error(Code::InvalidAction, "\"{}\" is {}. The form is {}.", field.name,
                        value.is_null() ? "missing" : "wrong: " + shorten(to_text(value), 60), signature_of(form));
        }
        fields[field.name] = *checked;
    }
    return fields;
}

std::optional<Error> unknown_target(const Form& form, const Json& written) {
    const auto has_field = [&](const std::string& key) {
        return std::ranges::any_of(form.fields, [&](const Field& field) { return spells(key, field.name); });
    };
    const auto is_given = [&](const char* name) { return !field_in(written, name).is_null(); };
    if (!has_field("description") || std::ranges::any_of(std::array{"index", "description", "x"}, is_given))
        return std::nullopt;
    for (const auto& [key, value] : written.items()) {
        if (key == "action" || value.is_null() || has_field(key)) continue;
        return Error(Code::InvalidAction, "There is no field {}. The form is {}.", in_quotes(shorten(key, 60)),
                     signature_of(form));
    }
    return std::nullopt;
}

std::string signature_of(const Form& form) {
    std::vector<std::string> fields;
    for (const Field& field : form.fields) {
        fields.push_back(fmt::format("{}{}{}{}", field.name, field.required ? "" : "?",
                                     field.choices.empty() ? "" : ": ", fmt::join(field.choices, "|")));
    }
    return fields.empty() ? std::string(form.name) : fmt::format("{} {{{}}}", form.name, join(fields, ", "));
}

Json object_schema(Json properties, const Json& required) {
    return {{"type", "object"},
            {"properties", std::move(properties)},
            {"required", required},
            {"additionalProperties", false}};
}

Json schema_of(const Form& form, const Options& options) {
    Json properties{{"action", {{"type", "string"}, {"enum", Json::array({form.name})}}}};
    Json required = Json::array({"action"});
    for (const Field& field : form.fields) {
        properties[field.name] = field_schema(field, options);
        if (field.required) required.push_back(field.name);
    }
    return object_schema(std::move(properties), required);
}

}  // namespace browser_agent
