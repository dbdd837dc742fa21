// Finds the delimiter and the header of a table in its first rows. The text has line feeds, and ends in one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace browser_agent {

using Cells = std::vector<std::string>;

// How many cells there are up to the last that holds something.
[[nodiscard]] std::size_t extent_of(const Cells& cells);

[[nodiscard]] char delimiter_of(std::string_view text);

// Its number from 1, past any titles, or 0 if there are no rows. Nothing if the row in its place looks like data.
[[nodiscard]] std::optional<std::size_t> header_row_of(std::string_view text, char delimiter);

}  // namespace browser_agent
