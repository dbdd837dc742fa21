// A spreadsheet keeps dates and times as numbers, and only a cell's format tells them apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace browser_agent::documents {

enum class Epoch : std::uint8_t { Of1900, Of1904 };

struct NumberFormat {
    enum class Kind : std::uint8_t { Number, Date, Time, DateAndTime, Elapsed };

    [[nodiscard]] static NumberFormat built_in(std::size_t id);
    // From a code such as "dd.mm.yyyy" or "#,##0.00".
    [[nodiscard]] static NumberFormat parse(std::string_view code);

    // Dates and times as in ISO 8601. A number is not rounded for display, and has no unit or separator of thousands.
    [[nodiscard]] std::string text_of(std::string_view stored, Epoch epoch) const;

    Kind kind = Kind::Number;
    std::size_t least_digits = 0;  // Postal codes and the like keep their leading zeros.
    bool has_fractions = false;    // Of a second.
};

}  // namespace browser_agent::documents
