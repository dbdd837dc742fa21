#include "credentials/redaction/redactor.h"

#include <algorithm>
#include <mutex>

#include "base/json.h"
#include "base/text.h"
#include "base/text/case_folding.h"
#include "config/credential.h"

namespace browser_agent {
namespace {

constexpr std::size_t shortest_loose_value = 4;

// Empty if some character has no such byte.
std::string as_latin1(std::string_view text) {
    std::string bytes;
    for (Reading reading; reading.end < text.size();) {
        reading = read_character(text, reading.end);
        if (reading.character > 0xFF) return {};
        bytes += static_cast<char>(reading.character);
    }
    return bytes;
}

// Inside longer data, the digits depend on how many bytes come first, and those at the edges on the neighbours too.
void add_base64_forms(std::string_view bytes, std::vector<std::string>& forms) {
    for (std::size_t before = 0; before < 3; ++before) {
        std::string digits = to_base64(std::string(before, '\0').append(bytes));
        const std::size_t first = (before * 8 + 5) / 6;
        const std::size_t own_end = (before + bytes.size()) * 8 / 6;
        const std::size_t padding = std::min(digits.find('='), digits.size());
        for (const std::string_view last_two : {"+/", "-_"}) {
            std::ranges::replace(digits, '+', last_two[0]);
            std::ranges::replace(digits, '/', last_two[1]);
            for (const auto end : {own_end, padding, digits.size()}) forms.push_back(digits.substr(first, end - first));
        }
    }
}

std::vector<std::string> forms_of(std::string_view value) {
    // The one common letter whose capital is two letters.
    std::string with_double_s;
    for (const auto character : characters(value)) with_double_s += character == "ß" ? "ss" : character;
    std::vector<std::string> forms{std::string(value), with_double_s, fold_case(value)};
    // As CSV and SQL write a quote.
    forms.push_back(replace_all(value, "\"", "\"\""));
    forms.push_back(replace_all(value, "'", "''"));
    add_base64_forms(value, forms);
    // JavaScript's btoa encodes Latin-1, not UTF-8.
    if (const std::string bytes = as_latin1(value); !bytes.empty()) add_base64_forms(bytes, forms);
    return forms;
}

bool is_word_byte(char byte) {
    return std::isalnum(byte, std::locale::classic());
}

bool splits_word(std::string_view text, std::size_t at) {
    return at > 0 && at < text.size() && is_word_byte(text[at - 1]) && is_word_byte(text[at]);
}

// Whether either end of the range lies inside one of the placeholders, which are in order.
bool cuts_into(ByteRange range, const std::vector<ByteRange>& placeholders) {
    const auto is_inside = [&](std::size_t at) {
        const auto next = std::ranges::upper_bound(placeholders, at, {}, &ByteRange::end);
        return next != placeholders.end() && next->begin < at;
    };
    return is_inside(range.begin) || is_inside(range.end);
}

// In order, and covering the same bytes. Where two secrets overlap, the later one keeps what is left of it.
std::vector<Match> without_overlaps(std::vector<Match> matches) {
    std::ranges::sort(matches, [](const Match& a, const Match& b) {
        return std::tie(a.range.begin, b.range.end, a.label) < std::tie(b.range.begin, a.range.end, b.label);
    });
    std::vector<Match> kept;
    for (const Match& match : matches) {
        if (kept.empty() || match.range.begin >= kept.back().range.end) {
            kept.push_back(match);
        } else if (match.range.end > kept.back().range.end) {
            if (match.label != kept.back().label) kept.push_back({{kept.back().range.end}, match.label});
            kept.back().range.end = match.range.end;
        }
    }
    return kept;
}

}  // namespace

void Redactor::add(std::string_view name, std::string_view value) {
    if (trim(value).empty()) return;
    const std::unique_lock lock(mutex_);
    const std::size_t label = std::ranges::find(names_, name) - names_.begin();
    if (label == names_.size()) names_.emplace_back(name);
    if (LooseMatcher::significant_length(value) < shortest_loose_value) {
        tokens_.push_back({std::string(trim(value)), label});
    } else {
        for (const auto& form : forms_of(value)) matcher_.add(form, label);
    }
}

bool Redactor::empty() const {
    const std::shared_lock lock(mutex_);
    return names_.empty();
}

std::string Redactor::redact(std::string_view text) const {
    std::string result(text);
    std::string* piece = &result;
    redact_across({&piece, 1});
    return result;
}

Json Redactor::redact_json(const Json& value) const {
    if (value.is_string()) return redact(value.get_ref<const std::string&>());
    if (!value.is_structured() || empty()) return value;
    Json copy = value.is_array() ? Json::array() : Json::object();
    for (const auto& [key, inner] : value.items()) {
        if (value.is_array()) copy.push_back(redact_json(inner));
        if (value.is_object()) copy[redact(key)] = redact_json(inner);
    }
    return copy;
}

void Redactor::redact_across(std::span<std::string*> pieces) const {
    const std::shared_lock lock(mutex_);
    if (names_.empty()) return;
    std::string text;
    for (const std::string* piece : pieces) text.append(*piece).push_back('\n');
    const auto matches = matches_in(text);
    if (matches.empty()) return;

    auto match = matches.begin();
    std::size_t begin = 0;
    std::size_t done = 0;  // All of the text before this has been kept or replaced.
    for (std::string* piece : pieces) {
        const std::size_t end = begin + piece->size();
        piece->clear();
        done = std::max(done, begin);
        for (; match != matches.end() && match->range.begin <= end; ++match) {
            piece->append(text, done, match->range.begin - done).append(placeholder_for(names_[match->label]));
            done = match->range.end;
        }
        if (done < end) piece->append(text, done, end - done);
        begin = end + 1;
    }
}

std::vector<ByteRange> Redactor::find(std::string_view text) const {
    const std::shared_lock lock(mutex_);
    if (names_.empty()) return {};
    const auto matches = matches_in(text);
    std::vector<ByteRange> ranges(matches.size());
    std::ranges::transform(matches, ranges.begin(), &Match::range);
    return ranges;
}

std::vector<Match> Redactor::matches_in(std::string_view text) const {
    const auto placeholders = own_placeholders_in(text);
    const auto damages_placeholder = [&](const Match& match) { return cuts_into(match.range, placeholders); };
    auto matches = matcher_.find(text);
    std::erase_if(matches, damages_placeholder);
    matches = without_overlaps(std::move(matches));

    // A token is judged by the neighbours that it will have once the longer secrets are gone.
    std::vector<Match> all = matches;
    std::size_t gap_begin = 0;
    for (const Match& match : matches) {
        add_tokens_in(text, {gap_begin, match.range.begin}, all);
        gap_begin = match.range.end;
    }
    add_tokens_in(text, {gap_begin, text.size()}, all);
    std::erase_if(all, damages_placeholder);
    return without_overlaps(std::move(all));
}

// Braces around anything else protect nothing, or a page could show a secret by putting it in braces.
std::vector<ByteRange> Redactor::own_placeholders_in(std::string_view text) const {
    std::vector<ByteRange> ranges;
    for (const Placeholder& placeholder : find_placeholders(text)) {
        const auto is_named = [&](const std::string& name) { return same_secret_name(name, placeholder.name); };
        if (std::ranges::any_of(names_, is_named)) ranges.push_back(placeholder.range);
    }
    return ranges;
}

void Redactor::add_tokens_in(std::string_view text, ByteRange gap, std::vector<Match>& matches) const {
    const auto part = text.substr(gap.begin, gap.end - gap.begin);
    for (const auto& [value, label] : tokens_) {
        for (auto at = part.find(value); at != std::string_view::npos; at = part.find(value, at + 1)) {
            if (splits_word(part, at) || splits_word(part, at + value.size())) continue;
            matches.push_back({{gap.begin + at, gap.begin + at + value.size()}, label});
        }
    }
}

}  // namespace browser_agent
