// The named values in one row of a job file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace browser_agent {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

struct JobRow {
    NamedValues fields;      // The cells of a table, or the top of a JSON object. Empty if the row is blank.
    NamedValues variables;   // A JSON object's "vars".
    std::size_t length = 0;  // In the text, with its line end.
};

// Letter case, spaces, _ and - make no difference: "Start URL" is startUrl.
[[nodiscard]] bool same_name(std::string_view one, std::string_view other);
// id, task or startUrl.
[[nodiscard]] bool is_job_field(std::string_view name);

// Throws BadInput if the name has two values.
[[nodiscard]] std::optional<std::string> value_named(const NamedValues& values, std::string_view name);

// From the line of JSON that the text starts with. Throws BadInput.
[[nodiscard]] JobRow first_json_row(std::string_view text);

}  // namespace browser_agent
