#include "vision/models/reply_schema.h"

#include <algorithm>
#include <vector>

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

// What Claude's strict mode allows in one schema.
struct StrictLimits {
    int optional_fields = 24;
    int union_fields = 16;
    int fields = 5000;
    int depth = 10;
};

// Rewrites a portable schema in place, spending its limits. False unless every value is typed and every object closed.
class StrictWriter {
public:
    bool rewrite(Json& schema, int depth) {
        if (depth > left_.depth) return false;
        for (const char* bound : {"minimum", "maximum", "minItems", "maxItems"}) schema.erase(bound);
        if (schema.contains("anyOf")) {
            Json& choices = schema["anyOf"];
            return schema.size() == 1 &&
                   std::all_of(choices.begin(), choices.end(), [&](Json& choice) { return rewrite(choice, depth); });
        }
        if (has_type(schema, "array") && !(schema.contains("items") && rewrite(schema["items"], depth + 1)))
            return false;
        return has_type(schema, "object") ? rewrite_object(schema, depth) : schema.contains("type");
    }

private:
    bool rewrite_object(Json& schema, int depth) {
        if (member(schema, "additionalProperties") != false) return false;
        const Json was_required = member(schema, "required");
        Json required = Json::array();
        schema.emplace("properties", Json::object());
        for (const auto& [name, field] : schema["properties"].items()) {
            if (!rewrite(field, depth + 1)) return false;
            if (lists(was_required, name)) {
                required.push_back(name);
            } else if (--left_.optional_fields < 0) {
                return false;
            }
            if (--left_.fields < 0 || (is_union(field) && --left_.union_fields < 0)) return false;
        }
        schema["required"] = std::move(required);
        return true;
    }

    StrictLimits left_;
};

const Json& actions_in(const Json& reply) {
    return member(member(member(member(reply, "properties"), "action"), "items"), "anyOf");
}

// A server that enforces a schema has the fields written in its order. So a field comes after all that stand before it
// in any action, and a model can write each action as the prompt shows it.
std::vector<std::string> fields_in_order(const Json& actions) {
    std::vector<std::vector<std::string>> waiting;
    for (const Json& action : actions) {
        auto& names = waiting.emplace_back();
        for (const auto& [name, unused] : member(action, "properties").items()) names.push_back(name);
    }
    const auto is_next = [&](const std::vector<std::string>& names) {
        return std::ranges::none_of(waiting, [&](const auto& other) {
            return std::find(other.begin() + 1, other.end(), names.front()) != other.end();
        });
    };
    std::vector<std::string> ordered;
    for (;;) {
        std::erase_if(waiting, [](const auto& names) { return names.empty(); });
        if (waiting.empty()) return ordered;
        const auto next = std::ranges::find_if(waiting, is_next);
        ordered.push_back((next == waiting.end() ? waiting.front() : *next).front());
        for (auto& names : waiting) std::erase(names, ordered.back());
    }
}

// What any of the actions takes under that name.
Json merged_field(const Json& actions, const std::string& name) {
    Json choices = Json::array();
    for (const Json& action : actions) {
        const Json& field = member(member(action, "properties"), name);
        if (field.is_null()) continue;
        for (const Json& choice :
             field.size() == 1 && field.contains("anyOf") ? field["anyOf"] : Json::array({field})) {
            if (name == "action" && !choices.empty()) {
                for (const Json& value : member(choice, "enum")) choices[0]["enum"].push_back(value);
            } else if (!lists(choices, choice)) {
                choices.push_back(choice);
            }
        }
    }
    return choices.size() == 1 ? choices[0] : Json{{"anyOf", choices}};
}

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

Json compact_schema(const Json& schema) {
    Json reply = portable_schema(schema);
    const Json actions = actions_in(reply);
    if (actions.empty()) return reply;
    Json fields = Json::object();
    for (const std::string& name : fields_in_order(actions)) fields[name] = merged_field(actions, name);
    Json& action = reply["properties"]["action"]["items"] = closed_object(std::move(fields));
    action["required"] = Json::array({"action"});
    return reply;
}

std::optional<Json> claude_schema(const Json& schema) {
    Json reply = portable_schema(schema);
    const Json actions = actions_in(reply);
    if (actions.empty()) return std::nullopt;
    // A tool's arguments are free-form, and the user's schema for the result may be so too, or pass the limits.
    for (const Json& as_text : {Json::array({"args"}), Json::array({"args", "result"})}) {
        reply["properties"]["action"]["items"] = listed_action(actions, as_text);
        if (Json strict = portable_schema(reply); StrictWriter().rewrite(strict, 0)) return strict;
    }
    return std::nullopt;
}

}  // namespace browser_agent
