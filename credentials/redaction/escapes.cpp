#include "credentials/redaction/escapes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>

namespace browser_agent {
namespace {

using Character = std::optional<char32_t>;

// Enough for JSON inside a URL inside another URL.
constexpr int max_layers = 3;

Reading read_through(std::string_view text, std::size_t at, int layers);

// The characters that an escape is made of, themselves read through the outer layers.
struct Cursor {
    char32_t take() {
        const Reading reading = read_through(text, at, layers);
        at = reading.end;
        return reading.character;
    }

    bool skip(char32_t wanted) {
        const Reading reading = read_through(text, at, layers);
        if (reading.character == wanted) at = reading.end;
        return reading.character == wanted;
    }

    std::string_view text;
    std::size_t at;
    int layers;
};

// 36 for anything but an ASCII letter or digit.
unsigned digit_value(char32_t character) {
    if (character >= '0' && character <= '9') return character - '0';
    const char32_t lower = character | 0x20;
    return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : 36;
}

Character take_number(Cursor& cursor, unsigned base, int least_digits, int most_digits) {
    char32_t number = 0;
    int digits = 0;
    for (Cursor ahead = cursor; digits < most_digits; ++digits, cursor = ahead) {
        const unsigned digit = digit_value(ahead.take());
        if (digit >= base) break;
        number = number * base + digit;
    }
    return digits >= least_digits && number < unknown_entity ? Character(number) : std::nullopt;
}

// Finishes the UTF-8 sequence that `lead` begins. If there is none, the cursor stays and the byte stands for itself.
template <typename TakeByte>
char32_t take_sequence(char32_t lead, Cursor& cursor, TakeByte take_byte) {
    const int length = std::countl_one(static_cast<unsigned char>(lead));
    if (length < 2 || length > 4) return lead;
    Cursor ahead = cursor;
    char32_t character = lead & (0x7F >> length);
    for (int i = 1; i < length; ++i) {
        const char32_t byte = take_byte(ahead);
        if ((byte & 0xC0) != 0x80) return lead;
        character = character << 6 | (byte & 0x3F);
    }
    if (character >= unknown_entity) return lead;
    cursor = ahead;
    return character;
}

// A character can take several escapes in a row, and outer layers may have escaped some of their openers only.
template <typename TakeRest>
Character take_further_escape(Cursor& cursor, char32_t opener, char32_t least, char32_t most, TakeRest take_rest) {
    for (int layers = 0; layers <= cursor.layers; ++layers) {
        const Reading reading = read_through(cursor.text, cursor.at, layers);
        Cursor rest{cursor.text, reading.end, cursor.layers};
        const Character unit = reading.character == opener ? take_rest(rest) : std::nullopt;
        if (!unit || *unit < least || *unit > most) continue;
        cursor = rest;
        return unit;
    }
    return std::nullopt;
}

// After the "u" of \uXXXX or %uXXXX.
Character take_utf16(Cursor& cursor, char32_t opener) {
    const Character high = take_number(cursor, 16, 4, 4);
    if (!high || *high < 0xD800 || *high > 0xDBFF) return high;
    const auto take_unit = [](Cursor& rest) { return rest.skip('u') ? take_number(rest, 16, 4, 4) : std::nullopt; };
    const Character low = take_further_escape(cursor, opener, 0xDC00, 0xDFFF, take_unit);
    if (!low) return std::nullopt;
    return 0x10000 + ((*high - 0xD800) << 10) + (*low - 0xDC00);
}

Character take_url_escape(Cursor& cursor) {
    if (cursor.skip('u')) return take_utf16(cursor, '%');
    const auto take_byte = [](Cursor& rest) { return take_number(rest, 16, 2, 2); };
    const Character lead = take_byte(cursor);
    if (!lead) return std::nullopt;
    return take_sequence(
        *lead, cursor, [&](Cursor& next) { return take_further_escape(next, '%', 0x80, 0xBF, take_byte).value_or(0); });
}

Character take_script_escape(Cursor& cursor) {
    switch (const char32_t kind = cursor.take()) {
        case 'b': return '\b';
        case 'f': return '\f';
        case 'n': return '\n';
        case 'r': return '\r';
        case 't': return '\t';
        case 'x': return take_number(cursor, 16, 2, 2);
        case 'u': {
            if (!cursor.skip('{')) return take_utf16(cursor, '\\');
            const Character character = take_number(cursor, 16, 1, 6);
            return cursor.skip('}') ? character : std::nullopt;
        }
        // A backslash before % or & is left for the next layer, where it may be the \" of \%22 or \&quot;.
        case '%':
        case '&': return std::nullopt;
        default: return kind >= ' ' && kind < 0x7F && digit_value(kind) >= 36 ? Character(kind) : std::nullopt;
    }
}

Character take_entity(Cursor& cursor) {
    if (cursor.skip('#')) {
        const bool hexadecimal = cursor.skip('x') || cursor.skip('X');
        const Character character = take_number(cursor, hexadecimal ? 16 : 10, 1, 8);
        cursor.skip(';');
        return character;
    }
    constexpr std::size_t longest_name = 32;
    std::string name;
    for (char32_t next = cursor.take(); next != ';'; next = cursor.take()) {
        if (digit_value(next) >= 36 || name.size() == longest_name) return std::nullopt;
        name += static_cast<char>(next | 0x20);
    }
    using Entity = std::pair<std::string_view, char32_t>;
    static constexpr std::array<Entity, 8> entities{{{"amp", '&'},
                                                     {"lt", '<'},
                                                     {"gt", '>'},
                                                     {"quot", '"'},
                                                     {"apos", '\''},
                                                     {"nbsp", 0xA0},
                                                     {"percnt", '%'},
                                                     {"bsol", '\\'}}};
    const auto* known = std::ranges::find(entities, name, &Entity::first);
    return known != entities.end() ? known->second : unknown_entity;
}

// Moves `reading` from an opener to what its escape stands for, if it begins one. `outer` of the `layers` are undone.
bool undo_layer(std::string_view text, Reading& reading, int outer, int layers) {
    // An outer layer may have escaped the digits and left the opener. But what follows a backslash is read no deeper
    // than the backslash was, or the \n in \\n would be taken first.
    Cursor cursor{text, reading.end, reading.character == '\\' ? outer : layers - 1};
    const Character character = reading.character == '%'   ? take_url_escape(cursor)
                                : reading.character == '&' ? take_entity(cursor)
                                                           : take_script_escape(cursor);
    if (character) reading = {*character, cursor.at};
    return character.has_value();
}

// The character at `at` once up to so many layers of escapes are undone.
Reading read_through(std::string_view text, std::size_t at, int layers) {
    Reading reading = read_character(text, at);
    for (int outer = 0; outer < layers && opens_escape(reading.character); ++outer) {
        undo_layer(text, reading, outer, layers);
    }
    return reading;
}

}  // namespace

Reading read_character(std::string_view text, std::size_t at) {
    if (at >= text.size()) return {0, at};
    const auto take_byte = [](Cursor& next) -> char32_t {
        return next.at < next.text.size() ? static_cast<unsigned char>(next.text[next.at++]) : 0;
    };
    Cursor cursor{text, at, 0};
    const char32_t character = take_sequence(take_byte(cursor), cursor, take_byte);
    return {character, cursor.at};
}

std::vector<Reading> unescaped_readings(std::string_view text, std::size_t at) {
    std::vector<Reading> readings;
    for (int layers = 1; layers <= max_layers; ++layers) {
        Reading reading = read_character(text, at);
        for (int outer = 0; outer < layers && opens_escape(reading.character); ++outer) {
            if (undo_layer(text, reading, outer, layers) && std::ranges::count(readings, reading) == 0) {
                readings.push_back(reading);
            }
        }
    }
    return readings;
}

}  // namespace browser_agent
