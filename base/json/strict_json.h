// JSON from our own page scripts, where a key that is missing is a mistake of ours and must not pass for a default.
#pragma once

#include <optional>
#include <string_view>

#include "base/error.h"
#include "base/json.h"

namespace browser_agent {

// For a struct's from_json. Throws ScriptError unless the key is there, with a value of that type.
template <typename Value>
void read_member(const Json& object, std::string_view key, Value& value) {
    try {
        object.at(key).get_to(value);
    } catch (const Json::exception&) {
        throw Error(Code::ScriptError, "The page script's answer has no usable \"{}\".", key);
    }
}

// The key must be there all the same, with null for nothing.
template <typename Value>
void read_member(const Json& object, std::string_view key, std::optional<Value>& value) {
    value.reset();
    if (!object.contains(key) || !object.at(key).is_null()) read_member(object, key, value.emplace());
}

template <typename Value>
[[nodiscard]] Value required_member(const Json& object, std::string_view key) {
    Value value{};
    read_member(object, key, value);
    return value;
}

}  // namespace browser_agent
