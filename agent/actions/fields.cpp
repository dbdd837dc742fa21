#include "agent/actions/fields.h"

#include <algorithm>
#include <cmath>

#include "agent/actions/table.h"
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
    std::string text = value.is_string() ? value.get<std::string>() : to_text(value);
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

Error no_such_action(const Json& written, const Resources& resources) {
    std::vector<std::string> names;
    for (const ActionSpec* offered : offered_actions(resources)) names.emplace_back(offered->name);
    return {Code::InvalidAction, "There is no action {}. The actions are {}.",
            in_quotes(shorten(text_at(written, "action"), 60)), join(names, ", ")};
}

const ActionSpec& spec_for(const Json& written, const Resources& resources) {
    const ActionSpec* spec = find_action(ascii_lower(trim(text_at(written, "action"))));
    if (spec == nullptr) throw no_such_action(written, resources);
    return *spec;
}

// "new_tab" and "NewTab" both mean "newTab".
const Json& field_in(const Json& written, std::string_view name) {
    for (const auto& [key, value] : written.items()) {
        if (join(split(ascii_lower(key), "_"), "") == ascii_lower(name)) return value;
    }
    return member(written, name);
}

}  // namespace

Action read_action(const Json& written, const Resources& resources) {
    const ActionSpec& spec = spec_for(written, resources);
    return {&spec, read_fields(spec, written, resources)};
}

void require_listed(const Json& written, const Resources& resources) {
    if (std::ranges::count(action_table(), spec_for(written, resources).name, &ActionSpec::name) == 0)
        throw no_such_action(written, resources);
}

Json read_fields(const ActionSpec& spec, const Json& written, const Resources& resources) {
    if (const auto objection = spec.objection != nullptr ? spec.objection(resources) : ""; !objection.empty()) {
        throw Error(Code::NotPermitted, "{} is not available: {}.", spec.name, objection);
    }
    Json fields{{"action", spec.name}};
    for (const Field& field : spec.fields) {
        const Json& value = field_in(written, field.name);
        if (value.is_null() && !field.required) continue;
        const auto checked = value.is_null() ? std::nullopt : converted(value, field);
        if (!checked) {
            throw Error(Code::InvalidAction, "\"{}\" is {}. The form is {}.", field.name,
                        value.is_null() ? "missing" : "wrong: " + shorten(to_text(value), 60), signature_of(spec));
        }
        fields[field.name] = *checked;
    }
    return fields;
}

std::string signature_of(const ActionSpec& spec) {
    std::vector<std::string> fields;
    for (const Field& field : spec.fields) {
        fields.push_back(fmt::format("{}{}{}{}", field.name, field.required ? "" : "?",
                                     field.choices.empty() ? "" : ": ", fmt::join(field.choices, "|")));
    }
    return fields.empty() ? std::string(spec.name) : fmt::format("{} {{{}}}", spec.name, join(fields, ", "));
}

Json object_schema(Json properties, const Json& required) {
    return {{"type", "object"},
            {"properties", std::move(properties)},
            {"required", required},
            {"additionalProperties", false}};
}

Json schema_of(const ActionSpec& spec, const Options& options) {
    Json properties{{"action", {{"type", "string"}, {"enum", Json::array({spec.name})}}}};
    Json required = Json::array({"action"});
    for (const Field& field : spec.fields) {
        properties[field.name] = field_schema(field, options);
        if (field.required) required.push_back(field.name);
    }
    return object_schema(std::move(properties), required);
}

}  // namespace browser_agent
