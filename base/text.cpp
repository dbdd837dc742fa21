#include "base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <random>

#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

bool steers_terminal(std::string_view character) {
    if (character.starts_with('\n') || character.starts_with('\t')) return false;
    const auto between = [&](std::string_view low, std::string_view high) {
        // Stray continuation bytes do not make it another character.
        return character >= low && character.substr(0, high.size()) <= high;
    };
    const bool control = character < " " || between("\x7F", "\xC2\x9F");
    // NOLINTNEXTLINE(misc-misleading-bidirectional): these are the characters to remove.
    return control || between("\xE2\x80\xAA", "\xE2\x80\xAE") || between("\xE2\x81\xA6", "\xE2\x81\xA9");
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (c == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const auto first = text.find_first_not_of(space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string ascii_upper(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return upper;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const auto end = std::min(text.find_first_of(separators, start), text.size());
        if (const auto piece = trim(text.substr(start, end - start)); !piece.empty()) pieces.emplace_back(piece);
        start = end + 1;
    }
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    return fmt::to_string(fmt::join(pieces, separator));
}

std::vector<std::string_view> characters(std::string_view text) {
    std::vector<std::string_view> found;
    for (std::size_t start = 0, end = 1; start < text.size(); start = end++) {
        while (end < text.size() && continues_character(text[end])) ++end;
        found.push_back(text.substr(start, end - start));
    }
    return found;
}

std::string_view prefix_of(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && continues_character(text[bytes])) --bytes;
    return text.substr(0, bytes);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string shorten(std::string_view text, std::size_t bytes) {
    return std::string(prefix_of(text, bytes)) + (text.size() > bytes ? "…" : "");
}

std::string printable(std::string_view text) {
    std::string safe;
    for (const auto character : characters(text)) {
        if (!steers_terminal(character)) safe += character;
    }
    return safe;
}

std::optional<std::size_t> parse_count(std::string_view digits) {
    std::size_t number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && stop == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

std::optional<double> parse_number(std::string_view text) {
    // strtod takes more spellings than these, but macOS has from_chars for fractions only since version 26.
    const std::string digits(trim(text));
    if (digits.empty() || digits.starts_with('+') || digits.find_first_not_of("0123456789.eE+-") != std::string::npos)
        return std::nullopt;
    char* end = nullptr;
    errno = 0;
    const double number = std::strtod(digits.c_str(), &end);
    if (*end != '\0' || !std::isfinite(number) || (errno == ERANGE && number == 0)) return std::nullopt;
    return number;
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string wanted = fold_case(prefix_of(word, 100));
    const auto best = std::ranges::min_element(
        candidates, {}, [&](const std::string& candidate) { return edit_distance(wanted, fold_case(candidate)); });
    return best == candidates.end() ? "" : *best;
}

std::string to_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3, '\0');
    std::size_t length = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                          nullptr, &length, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
        return std::nullopt;
    }
    bytes.resize(length);
    return bytes;
}

std::string sha256(std::string_view bytes) {
    std::string digest(crypto_hash_sha256_BYTES, '\0');
    crypto_hash_sha256(reinterpret_cast<unsigned char*>(digest.data()),
                       reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return digest;
}

std::string sha256_hex(std::string_view bytes, std::size_t digits) {
    std::string hex;
    for (const char byte : sha256(bytes)) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    return hex.substr(0, digits);
}

std::string random_hex(std::size_t digits) {
    std::random_device source;
    std::string text;
    while (text.size() < digits) text += fmt::format("{:08x}", source());
    text.resize(digits);
    return text;
}

}  // namespace browser_agent
