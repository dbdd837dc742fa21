// JSON from and for parties that we do not control.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "base/json_fwd.h"

namespace browser_agent {

inline constexpr int max_json_depth = 200;

// Nothing if the text is not JSON or nests deeper than max_json_depth. Lone surrogates become U+FFFD.
[[nodiscard]] std::optional<Json> parse_json(std::string_view text);

// For text that a person wrote: comments are allowed, and BadInput names `source` and the line.
[[nodiscard]] Json parse_written_json(std::string_view text, std::string_view source);

// Never throws on broken UTF-8. A negative indent gives one line.
[[nodiscard]] std::string to_text(const Json& value, int indent = -1);

// A string as it is, and any other value as JSON.
[[nodiscard]] std::string plain_text(const Json& value, int indent = -1);

// The text as a JSON string, which keeps it on one line and inside its quotes.
[[nodiscard]] std::string in_quotes(std::string_view text);

// The member, or null if there is none or `object` is no object.
[[nodiscard]] const Json& member(const Json& object, std::string_view key);

// The member if it has that type, else the fallback.
[[nodiscard]] std::string text_at(const Json& object, std::string_view key, std::string_view fallback = {});
[[nodiscard]] double number_at(const Json& object, std::string_view key, double fallback = 0);
[[nodiscard]] int integer_at(const Json& object, std::string_view key, int fallback = 0);
[[nodiscard]] bool flag_at(const Json& object, std::string_view key, bool fallback = false);

}  // namespace browser_agent
