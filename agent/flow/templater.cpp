#include "agent/flow/templater.h"

#include <algorithm>
#include <array>

#include "agent/flow/pattern.h"
#include "base/net/url.h"
#include "base/text.h"
#include "base/text/case_folding.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

// In bytes. A shorter value, such as the size "A", is found amid other words only in its own letter case.
constexpr std::size_t shortest_distinct_value = 3;

bool is_spelled_at(std::string_view text, std::size_t at, std::string_view spelling) {
    const auto found = text.substr(at, spelling.size());
    const bool case_counts = spelling.size() < shortest_distinct_value && spelling.size() < trim(text).size();
    return (case_counts ? found == spelling : fold_case(found) == fold_case(spelling)) &&
           stands_alone(text, at, at + spelling.size());
}

void add_text(std::vector<TemplatePiece>& pieces, std::string_view text) {
    if (pieces.empty() || pieces.back().is_placeholder) pieces.emplace_back();
    pieces.back().text += text;
}

bool stands_as_amount(std::string_view before, std::string_view after, bool prices_vary) {
    constexpr std::array<std::string_view, 5> currencies{"$", "€", "£", "¥", "₹"};
    const auto is_beside = [&](auto sign) { return trim(before).ends_with(sign) || trim(after).starts_with(sign); };
    return (before.ends_with('(') && after.starts_with(')')) ||
           (prices_vary && std::ranges::any_of(currencies, is_beside));
}

std::string squeezed(std::string_view text) {
    return join(split(fold_case(text), " _-"), "");
}

}  // namespace

Templater::Templater(Variables variables, std::string own_words)
    : variables_(std::move(variables)), own_words_(std::move(own_words)) {
    for (const auto& [name, given] : variables_) {
        const std::string value(trim(given));
        if (value.empty() || is_wildcard(name)) continue;
        in_text_.push_back({value, name});
        std::string as_form = percent_encoded(value, " ");
        std::ranges::replace(as_form, ' ', '+');
        for (const std::string& spelling : {value, percent_encoded(value), percent_encoded(value, "/@,"), as_form})
            in_addresses_.push_back({spelling, name});
    }
    const auto is_longer = [](const Spelling& one, const Spelling& other) {
        return one.text.size() != other.text.size() ? one.text.size() > other.text.size() : one.name < other.name;
    };
    std::ranges::sort(in_text_, is_longer);
    std::ranges::sort(in_addresses_, is_longer);
}

std::string Templater::text_template(std::string_view text, std::string_view field) {
    return entered(read(text, in_text_), field);
}

std::string Templater::address_template(std::string_view url) {
    // A short value is easily a part of the host or the port by chance.
    const std::string origin = written_origin(url);
    const bool names_site = std::ranges::any_of(in_text_, [&](const Spelling& value) {
        return contains(value.text, ".") && has_letter(value.text) && contains(url, value.text) &&
               url.find(value.text) < origin.size();
    });
    const std::size_t kept = names_site ? 0 : origin.size();
    Reading reading = read(url.substr(kept), in_addresses_);
    for (const TemplatePiece& piece : reading.pieces) {
        if (!piece.is_placeholder) note_fixed(join(split(piece.text, "-_+"), " "));
    }
    return std::string(url.substr(0, kept)) + entered(std::move(reading), "");
}

void Templater::note_fixed(std::string_view text) {
    for (const Spelling& value : in_text_) {
        if (has_words(text, value.text)) doubtful_.insert(value.name);
    }
}

void Templater::note_choice(std::string_view pattern) {
    const std::string text = fixed_part_of(pattern, " ");
    const std::vector<std::string> followed = variables_in_pattern(pattern);
    for (const Spelling& value : in_text_) {
        if (std::ranges::count(followed, value.name) == 0 && has_part_of(text, value)) doubtful_.insert(value.name);
    }
}

std::string Templater::pattern(std::string_view text, Numbers numbers) const {
    return with_numbers_opened(read(text, in_text_).pieces, numbers);
}

std::string Templater::plain_pattern(std::string_view text, Numbers numbers) const {
    return with_numbers_opened({{std::string(text)}}, numbers);
}

std::string Templater::loose_pattern(std::string_view text) const {
    std::vector<TemplatePiece> loose;
    for (const TemplatePiece& piece : read(text, in_text_).pieces) {
        std::string_view rest = piece.is_placeholder ? "" : std::string_view(piece.text);
        if (piece.is_placeholder) loose.push_back({std::string(any_text), true});
        // A word with a digit in it is a number, a time or an id.
        while (!rest.empty()) {
            const auto word = rest.substr(0, std::max<std::size_t>(1, rest.find(' ')));
            if (has_digit(word)) loose.push_back({std::string(any_text), true});
            if (!has_digit(word)) add_text(loose, word);
            rest.remove_prefix(word.size());
        }
    }
    return template_of(loose);
}

std::string Templater::place_pattern(std::string_view place, bool end_varies) const {
    const auto stems_from_value = [&](std::string_view segment) {
        return std::ranges::any_of(in_text_, [&](const Spelling& value) {
            return std::ranges::any_of(split(value.text, " -_,./"),
                                       [&](const auto& word) { return has_words(segment, word); });
        });
    };
    std::vector<TemplatePiece> pieces{{written_origin(place)}};
    place.remove_prefix(pieces.front().text.size());
    while (!place.empty()) {
        const auto segment = place.substr(0, place.starts_with('/') ? 1 : place.find('/'));
        place.remove_prefix(segment.size());
        const bool varies = segment != "/" && (stems_from_value(segment) || (end_varies && place.size() < 2));
        if (varies || has_digit(segment)) {
            // "/issues/7" must not come to fit "/issues/new".
            const bool is_id = !varies && segment.find_first_not_of("0123456789") == std::string_view::npos;
            pieces.push_back({std::string(is_id ? any_number : any_segment), true});
        } else {
            add_text(pieces, segment);
        }
    }
    return template_of(pieces);
}

std::set<std::string> Templater::doubtful() const {
    std::set<std::string> names = doubtful_;
    for (const auto& [name, count] : uses_) {
        // "Book {guests} seats in row 2": with two guests, either field could be the variable's.
        const std::string& value = variables_.at(name);
        if (is_own(value) && !explained_.contains(name) && (count > 1 || has_digit(value))) names.insert(name);
    }
    return names;
}

bool Templater::is_own(std::string_view words) const {
    return has_words(own_words_, words);
}

Templater::Reading Templater::read(std::string_view text, const std::vector<Spelling>& spellings) const {
    Reading reading;
    const auto secrets = find_placeholders(text);
    for (std::size_t at = 0; at < text.size();) {
        const auto value =
            std::ranges::find_if(spellings, [&](auto& each) { return is_spelled_at(text, at, each.text); });
        const auto secret = std::ranges::find(secrets, at, [](const Placeholder& each) { return each.range.begin; });
        std::size_t length = secret == secrets.end() ? 1 : secret->range.end - at;
        const bool is_value = value != spellings.end() && value->text.size() >= length;
        if (is_value) length = value->text.size();
        if (is_value && !is_own_phrase(text, at, at + length)) {
            reading.pieces.push_back({value->name, true});
        } else {
            if (is_value) reading.passed_over.insert(value->name);
            add_text(reading.pieces, text.substr(at, length));
        }
        at += length;
    }
    return reading;
}

// As "Ann" is of "Ann Lee". No template can take that part from the next value.
bool Templater::has_part_of(std::string_view text, const Spelling& value) const {
    // The whole of it is left as text only where it was found to be there by chance.
    if (has_words(text, value.text)) return false;
    return std::ranges::any_of(split(value.text, " \t\n-_,./@:;+()"), [&](const std::string& word) {
        const bool is_distinct =
            word.size() >= shortest_distinct_value || has_digit(word) || word.size() == trim(text).size();
        return is_distinct && has_words(text, word) && !is_own(word) && !has_words(value.name, word);
    });
}

// Whether the operator wrote that stretch together with the word before or after it, as in "Flat 2".
bool Templater::is_own_phrase(std::string_view text, std::size_t begin, std::size_t end) const {
    const std::size_t earlier = begin < 2 ? 0 : text.rfind(' ', begin - 2) + 1;
    const std::size_t later = std::min(text.find(' ', end + 2), text.size());
    const auto is_own_with = [&](std::size_t from, std::size_t to) {
        return trim(text.substr(from, to - from)).size() > end - begin + 1 && is_own(text.substr(from, to - from));
    };
    return is_own_with(earlier, end) || is_own_with(begin, later);
}

std::vector<std::string> Templater::equals_of(const std::string& name) const {
    std::vector<std::string> names;
    for (const Spelling& value : in_text_) {
        if (fold_case(value.text) == fold_case(trim(variables_.at(name)))) names.push_back(value.name);
    }
    return names;
}

std::string Templater::entered(Reading reading, std::string_view field) {
    explained_.merge(reading.passed_over);
    for (TemplatePiece& piece : reading.pieces) {
        if (!piece.is_placeholder) {
            for (const Spelling& value : in_text_) {
                if (has_part_of(piece.text, value)) doubtful_.insert(value.name);
            }
            continue;
        }
        const std::vector<std::string> equals = equals_of(piece.text);
        std::vector<std::string> named = equals;
        std::erase_if(named, [&](const std::string& name) {
            return name.size() < shortest_distinct_value || !contains(squeezed(field), squeezed(name));
        });
        if (named.size() == 1) piece.text = named.front();
        if (named.size() != 1 && equals.size() > 1) doubtful_.insert(equals.begin(), equals.end());
        ++uses_[piece.text];
    }
    return template_of(reading.pieces);
}

std::string Templater::with_numbers_opened(const std::vector<TemplatePiece>& pieces, Numbers numbers) const {
    const bool has_variable = std::ranges::any_of(pieces, &TemplatePiece::is_placeholder);
    std::vector<TemplatePiece> opened;
    for (const TemplatePiece& piece : pieces) {
        if (piece.is_placeholder || numbers == Numbers::Kept) {
            opened.push_back(piece);
            continue;
        }
        const std::string_view text = piece.text;
        for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
            const bool is_number = has_digit(text.substr(at, 1));
            end = is_number ? text.find_last_of("0123456789", text.find_first_not_of("0123456789.,", at)) + 1 : at + 1;
            const auto part = text.substr(at, end - at);
            const bool varies = is_number && stands_alone(text, at, end) && !is_own(part) &&
                                (numbers == Numbers::Any || has_variable ||
                                 stands_as_amount(text.substr(0, at), text.substr(end), !variables_.empty()));
            if (varies) {
                opened.push_back({std::string(any_number), true});
            } else {
                add_text(opened, part);
            }
        }
    }
    return template_of(opened);
}

}  // namespace browser_agent
