// How an action names what it aims at: by an index, else by a phrase, else by a point.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/json_fwd.h"

namespace browser_agent {

struct Place {
    std::optional<int> index;
    std::optional<std::string> description;
    std::optional<double> x;  // In the points of whoever wrote the action.
    std::optional<double> y;

    [[nodiscard]] bool has_point() const { return x && y; }
    [[nodiscard]] bool has_index_or_point() const { return index || has_point(); }
    // The words of the description that name the target. Empty if there are none.
    [[nodiscard]] std::string phrase() const;
};

// The first part of a description that is in quotes of any kind. Empty if there is none.
[[nodiscard]] std::string quoted_phrase(std::string_view description);

// As {index} or {x, y}.
void to_json(Json& json, const Place& place);
void from_json(const Json& json, Place& place);

}  // namespace browser_agent
