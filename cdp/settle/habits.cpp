#include "cdp/settle/habits.h"

#include <algorithm>
#include <string>

#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_habits = 2000;
constexpr std::size_t longest_compared = 8192;
constexpr std::size_t timestamp_digits = 10;
// One endpoint often serves all of an application, so it takes more to call that a poll.
constexpr std::array least_rounds{2, 2, 5};
constexpr Duration jitter = 100ms;

std::string without_numbers(std::string_view text, std::size_t least_digits) {
    constexpr std::string_view digits = "0123456789";
    std::string rest;
    while (!text.empty()) {
        const std::size_t start = std::min(text.find_first_of(digits), text.size());
        const std::size_t end = std::min(text.find_first_not_of(digits, start), text.size());
        rest += text.substr(0, end - start >= least_digits ? start : end);
        text.remove_prefix(end);
    }
    return rest;
}

std::array<std::size_t, 3> keys_of(const Signature& signature) {
    return {signature.exact, signature.shape, signature.endpoint};
}

}  // namespace

std::size_t hash_without_digits(std::string_view text) {
    return std::hash<std::string>()(without_numbers(text.substr(0, longest_compared), 1));
}

Signature Signature::of(const Json& request) {
    const std::string line = text_at(request, "method") + ' ' + text_at(request, "url").substr(0, longest_compared);
    const std::string body = text_at(request, "postData");
    const std::string endpoint = line.substr(0, line.find('?'));
    std::string shape = endpoint;
    for (const std::string& field : split(line.substr(endpoint.size()), "?&")) {
        if (contains(field, "=")) shape += field.substr(0, field.find('='));
    }
    return {.exact = std::hash<std::string>()(without_numbers(line + ' ' + body, timestamp_digits)),
            .shape = hash_without_digits(shape + ' ' + body),
            .endpoint = hash_without_digits(endpoint)};
}

void Habits::note(const Signature& signature, Clock::time_point now) {
    const auto keys = keys_of(signature);
    for (std::size_t width = 0; width < keys.size(); ++width) {
        if (rounds_.at(width).size() > most_habits) rounds_.at(width).clear();
        Rounds& rounds = rounds_.at(width)[keys.at(width)];
        rounds = {.count = rounds.count + 1, .last = now, .gap = now - rounds.last};
        if (rounds.count > 1) return;
    }
}

const Habits::Rounds* Habits::find(const Signature& signature) const {
    const auto keys = keys_of(signature);
    for (std::size_t width = 0; width < keys.size(); ++width) {
        const auto found = rounds_.at(width).find(keys.at(width));
        if (found != rounds_.at(width).end() && found->second.count >= least_rounds.at(width)) return &found->second;
    }
    return nullptr;
}

bool Habits::includes(const Signature& signature) const {
    return find(signature) != nullptr;
}

bool Habits::is_due(const Signature& signature, Clock::time_point now) const {
    const Rounds* rounds = find(signature);
    if (rounds == nullptr) return false;
    const auto since = now - rounds->last;
    return since >= rounds->gap * 3 / 4 - jitter && since <= rounds->gap * 3 + 1s;
}

}  // namespace browser_agent
