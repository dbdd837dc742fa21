#include "documents/number_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/text.h"

namespace browser_agent::documents {
namespace {

using Kind = NumberFormat::Kind;

constexpr std::int64_t milliseconds_a_day = 86'400'000;
constexpr double days_to_year_10000 = 2'958'466;
constexpr std::size_t most_padding = 30;

// The first section's own letters, in lower case: without quoted text, escapes, colours and locales. The brackets of
// an elapsed time leave a "[".
std::string symbols_of(std::string_view code) {
    std::string symbols;
    for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
        const char symbol = code[at];
        if (symbol == '"' || symbol == '[') {
            const std::size_t end = std::min(code.find(symbol == '"' ? '"' : ']', at + 1), code.size());
            const std::string_view inside = code.substr(at + 1, end - at - 1);
            if (symbol == '[' && !inside.empty() && inside.find_first_not_of("hmsHMS") == std::string_view::npos)
                symbols += '[';
            at = end;
        } else if (symbol == '\\' || symbol == '_' || symbol == '*') {
            ++at;
        } else {
            symbols += symbol;
        }
    }
    return ascii_lower(symbols);
}

std::string clock_text(std::int64_t milliseconds) {
    const std::int64_t seconds = milliseconds / 1000;
    return fmt::format("{:02}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60, seconds % 60,
                       milliseconds % 1000 == 0 ? "" : fmt::format(".{:03}", milliseconds % 1000));
}

std::string date_text(std::int64_t day, Epoch epoch) {
    using namespace std::chrono;
    // The first spreadsheets took 1900 for a leap year, and the count of days still does.
    constexpr std::int64_t false_leap_day = 60;
    if (epoch == Epoch::Of1900 && day == false_leap_day) return "1900-02-29";
    const sys_days zero = epoch == Epoch::Of1904 ? 1904y / 1 / 1 : 1899y / 12 / (day < false_leap_day ? 31 : 30);
    const year_month_day date = zero + days(day);
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

std::string number_text(std::string_view stored, double value, std::size_t least_digits) {
    const auto is_whole = [](std::string_view text) {
        return text.find_first_not_of("0123456789") == std::string::npos;
    };
    // An id can have more digits than a double keeps. Otherwise spreadsheets show 15, which hides that 0.1 + 0.2 is
    // stored as 0.30000000000000004.
    const std::string text = is_whole(stored) ? std::string(stored) : fmt::format("{:.15g}", value);
    return fmt::format("{:0>{}}", text, is_whole(text) ? std::max<std::size_t>(1, least_digits) : 1);
}

}  // namespace

NumberFormat NumberFormat::built_in(std::size_t id) {
    const auto is_in = [id](std::size_t first, std::size_t last) { return first <= id && id <= last; };
    if (id == 22 || id == 77) return {Kind::DateAndTime};
    if (id == 47 || id == 80) return {.kind = Kind::Time, .has_fractions = true};
    if (id == 46 || id == 79) return {Kind::Elapsed};
    if (is_in(18, 21) || is_in(32, 33) || id == 45 || is_in(75, 78)) return {Kind::Time};
    // In some languages these are times, and in others dates.
    if (is_in(34, 35) || is_in(52, 53) || is_in(55, 56)) return {Kind::DateAndTime};
    if (is_in(14, 17) || is_in(27, 36) || is_in(50, 58) || is_in(71, 81)) return {Kind::Date};
    return {};
}

NumberFormat NumberFormat::parse(std::string_view code) {
    const std::string symbols = symbols_of(code);
    const auto has = [&](const char* any) { return symbols.find_first_of(any) != std::string::npos; };
    const bool has_fractions = contains(symbols, ".0") || contains(symbols, ",0");
    if (has("[")) return {.kind = Kind::Elapsed, .has_fractions = has_fractions};
    // Letters beside a number's digits are a currency or a unit. Only fractions of a second have digits too.
    const bool has_digits = has("#?@") || replace_all(replace_all(symbols, "s.0", "s"), "s,0", "s").find('0') <
                                              std::min(symbols.find("ss"), symbols.size());
    if (has_digits || contains(symbols, "general") || contains(symbols, "standard")) {
        const bool is_padded = symbols.size() <= most_padding && symbols.find_first_not_of("0- ") == std::string::npos;
        return {Kind::Number, is_padded ? static_cast<std::size_t>(std::ranges::count(symbols, '0')) : 0};
    }
    if (has("hs")) return {.kind = has("yd") ? Kind::DateAndTime : Kind::Time, .has_fractions = has_fractions};
    return {has("ymd") ? Kind::Date : Kind::Number};
}

std::string NumberFormat::text_of(std::string_view stored, Epoch epoch) const {
    stored = trim(stored);
    const auto value = parse_number(stored);
    if (!value) return std::string(stored);
    if (kind == Kind::Number || std::abs(*value) >= days_to_year_10000 || (*value < 0 && kind != Kind::Elapsed))
        return number_text(stored, *value, least_digits);
    const std::int64_t unit = has_fractions ? 1 : 1000;
    const std::int64_t time = std::llround(std::abs(*value) * milliseconds_a_day / static_cast<double>(unit)) * unit;
    const std::int64_t day = time / milliseconds_a_day;
    if (kind == Kind::Elapsed) return (*value < 0 ? "-" : "") + clock_text(time);
    if (day == 0 && (kind == Kind::Time || epoch == Epoch::Of1900)) return clock_text(time);
    if (kind == Kind::Date) return date_text(day, epoch);
    return date_text(day, epoch) + ' ' + clock_text(time % milliseconds_a_day);
}

}  // namespace browser_agent::documents
