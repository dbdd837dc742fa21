#include "agent/locate/place.h"

#include <array>

#include "base/json.h"
#include "base/text.h"

namespace browser_agent {

std::string quoted_phrase(std::string_view description) {
    using Marks = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Marks, 6> marks{{{"\"", "\""}, {"“", "”"}, {"‘", "’"}, {"«", "»"}, {"`", "`"}, {" '", "'"}}};
    const std::string text = " " + std::string(description);  // An apostrophe opens a quote only after a space.
    for (const auto& [opening, closing] : marks) {
        const auto start = text.find(opening);
        if (start == std::string::npos) continue;
        const auto first = start + opening.size();
        const auto end = closing == "'" ? text.rfind(closing) : text.find(closing, first);
        if (end != std::string::npos && end > first) return std::string(trim(text.substr(first, end - first)));
    }
    return "";
}

std::string Place::phrase() const {
    const std::string words = description.value_or("");
    const std::string quoted = quoted_phrase(words);
    return quoted.empty() && !has_point() ? std::string(trim(words)) : quoted;
}

void to_json(Json& json, const Place& place) {
    json = place.index ? Json{{"index", *place.index}} : Json{{"x", place.x.value_or(0)}, {"y", place.y.value_or(0)}};
}

void from_json(const Json& json, Place& place) {
    if (json.contains("index")) {
        place = {.index = json.at("index").get<int>()};
    } else {
        place = {.x = json.at("x").get<double>(), .y = json.at("y").get<double>()};
    }
}

}  // namespace browser_agent
