#include "vision/models/reply_schema.h"

#include <algorithm>

namespace browser_agent {
namespace {

bool lists(const Json& list, const Json& value) {
    return list.is_array() && std::find(list.begin(), list.end(), value) != list.end();
}

// Servers want a type beside every enum.
void add_type_of_enum(Json& schema) {
    const Json& values = member(schema, "enum");
    if (schema.contains("type") || !values.is_array()) return;
    if (std::all_of(values.begin(), values.end(), [](const Json& value) { return value.is_string(); })) {
        schema["type"] = "string";
    }
}

bool has_type(const Json& schema, const char* type) {
    return member(schema, "type") == type || lists(member(schema, "type"), type);
}

bool is_union(const Json& schema) {
    return schema.contains("anyOf") || member(schema, "type").is_array();
}

void allow_null(Json& schema) {
    if (has_type(schema, "null")) return;
    // Anthropic's API refuses an enum beside a list of types.
    if (schema.contains("enum")) schema = {{"anyOf", Json::array({schema})}};
    if (schema.contains("anyOf")) {
        schema["anyOf"].push_back({{"type", "null"}});
        return;
    }
    Json& type = schema["type"];
    if (!type.is_array()) type = Json::array({type});
    type.push_back("null");
}

// A tool's arguments and the run's result are checked against the user's own schema, where null is not absence.
enum class NullMeans : std::uint8_t { Absent, Null };

// Rewrites a portable schema in place, spending its limits.
class StrictWriter {
public:
    explicit StrictWriter(const StrictLimits& limits) : left_(limits) {}

    bool rewrite(Json& schema, int depth, NullMeans null_means) {
        if (depth > left_.depth) return false;
        for (const char* bound : {"minimum", "maximum", "minItems", "maxItems"}) schema.erase(bound);
        if (schema.contains("anyOf")) {
            Json& choices = schema["anyOf"];
            return schema.size() == 1 && std::all_of(choices.begin(), choices.end(),
                                                     [&](Json& choice) { return rewrite(choice, depth, null_means); });
        }
        if (has_type(schema, "array") &&
            !(schema.contains("items") && rewrite(schema["items"], depth + 1, null_means))) {
            return false;
        }
        return has_type(schema, "object") ? rewrite_object(schema, depth, null_means) : schema.contains("type");
    }

private:
    bool rewrite_object(Json& schema, int depth, NullMeans null_means) {
        if (member(schema, "additionalProperties") != false) return false;
        const Json was_required = member(schema, "required");
        Json required = Json::array();
        schema.emplace("properties", Json::object());
        for (const auto& [name, field] : schema["properties"].items()) {
            const bool users_own = name == "args" || name == "result";
            if (!rewrite(field, depth + 1, users_own ? NullMeans::Null : null_means)) return false;
            if (lists(was_required, name)) {
                required.push_back(name);
            } else if (left_.optional_fields > 0) {
                --left_.optional_fields;
            } else if (null_means == NullMeans::Absent) {
                allow_null(field);
                required.push_back(name);
            } else {
                return false;
            }
            if (--left_.fields < 0 || (is_union(field) && --left_.union_fields < 0)) return false;
        }
        schema["required"] = std::move(required);
        return true;
    }

    StrictLimits left_;
};

constexpr StrictLimits claude_limits{.optional_fields = 24, .union_fields = 16, .fields = 5000, .depth = 10};

Json closed_object(Json properties) {
    Json required = Json::array();
    for (const auto& [name, unused] : properties.items()) required.push_back(name);
    return {{"type", "object"},
            {"properties", std::move(properties)},
            {"required", std::move(required)},
            {"additionalProperties", false}};
}

// One object for all `actions`. The fields named in `as_text` become strings.
Json listed_action(const Json& actions, const Json& as_text) {
    Json names = Json::array();
    Json params = Json::array();
    for (const Json& action : actions) {
        for (const auto& [name, field] : member(action, "properties").items()) {
            if (name == "action") {
                for (const Json& value : member(field, "enum")) names.push_back(value);
                continue;
            }
            const Json param = closed_object({{name, lists(as_text, name) ? Json{{"type", "string"}} : field}});
            if (!lists(params, param)) params.push_back(param);
        }
    }
    return closed_object({{"action", {{"type", "string"}, {"enum", std::move(names)}}},
                          {"params", {{"type", "array"}, {"items", {{"anyOf", std::move(params)}}}}}});
}

}  // namespace

Json portable_schema(const Json& schema) {
    Json result = Json::object();
    if (!schema.is_object()) return result;
    for (const auto& [keyword, value] : schema.items()) {
        if (keyword == "properties" && value.is_object()) {
            Json& fields = result[keyword] = Json::object();
            for (const auto& [name, field] : value.items()) fields[name] = portable_schema(field);
        } else if ((keyword == "anyOf" || keyword == "oneOf") && value.is_array()) {
            Json& choices = result["anyOf"] = Json::array();
            for (const Json& choice : value) choices.push_back(portable_schema(choice));
        } else if (keyword == "items" && !schema.contains("prefixItems")) {
            result[keyword] = portable_schema(value);
        } else if (keyword == "additionalProperties" && !schema.contains("patternProperties")) {
            result[keyword] = value.is_boolean() ? value : portable_schema(value);
        } else if (keyword == "const") {
            result["enum"] = Json::array({value});
        } else if (keyword == "type" || keyword == "enum" || keyword == "required" || keyword == "minimum" ||
                   keyword == "maximum" || keyword == "minItems" || keyword == "maxItems") {
            result[keyword] = value;
        }
    }
    add_type_of_enum(result);
    return result;
}

std::optional<Json> strict_schema(const Json& schema, const StrictLimits& limits) {
    Json result = portable_schema(schema);
    if (!StrictWriter(limits).rewrite(result, 0, NullMeans::Absent)) return std::nullopt;
    return result;
}

std::optional<Json> claude_schema(const Json& schema) {
    Json reply = portable_schema(schema);
    const Json actions = member(member(member(member(reply, "properties"), "action"), "items"), "anyOf");
    if (actions.empty()) return std::nullopt;
    // A tool's arguments are free-form, and the user's schema for the result may be so too, or pass the limits.
    for (const Json& as_text : {Json::array({"args"}), Json::array({"args", "result"})}) {
        reply["properties"]["action"]["items"] = listed_action(actions, as_text);
        if (auto strict = strict_schema(reply, claude_limits)) return strict;
    }
    return std::nullopt;
}

}  // namespace browser_agent
