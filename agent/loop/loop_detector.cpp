#include "agent/loop/loop_detector.h"

#include <algorithm>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_cycle = 10;
constexpr std::size_t most_restless_lines = 6;
constexpr std::size_t whole_line = std::string::npos;

bool differ_slightly(const std::vector<std::string>& a, const std::vector<std::string>& b) {
    if (a.size() != b.size() || a.front() != b.front()) return false;
    std::size_t differing = 0;
    for (std::size_t line = 0; line < a.size(); ++line) differing += a[line] == b[line] ? 0 : 1;
    return differing <= most_restless_lines;
}

}  // namespace

bool LoopDetector::is_doubtful(const Move& move) const {
    if (move.only_waits) return false;
    const std::size_t own = fingerprint(move);
    int similar = 0;
    bool differs = false;
    for (const Move& earlier : moves_) {
        if (earlier.actions != move.actions || !differ_slightly(earlier.page, move.page)) continue;
        ++similar;
        differs = differs || fingerprint(earlier) != own;
    }
    return differs && similar >= max_repeats_ - 1;
}

void LoopDetector::learn_restless_words(const std::vector<std::string>& first, const std::vector<std::string>& second) {
    auto& restless = restless_[first.front()];
    if (!differ_slightly(first, second)) return;
    for (std::size_t line = 0; line < first.size(); ++line) {
        const auto before = split(first[line], " ");
        const auto after = split(second[line], " ");
        if (before.size() != after.size()) {
            restless.emplace(line, whole_line);
            continue;
        }
        for (std::size_t word = 0; word < before.size(); ++word) {
            if (before[word] != after[word]) restless.emplace(line, word);
        }
    }
}

bool LoopDetector::has_been_on(const Move& move) const {
    return std::ranges::any_of(moves_, [&](const Move& earlier) {
        return fingerprint({move.page, earlier.actions, move.picture, earlier.only_waits}) == fingerprint(earlier);
    });
}

int LoopDetector::record(Move move) {
    moves_.push_back(std::move(move));
    if (moves_.size() > longest_cycle * (max_repeats_ + 1)) moves_.pop_front();
    // Counted afresh each time, since what is known to be restless also changes what earlier moves looked like.
    std::set<std::size_t> seen;
    std::map<std::size_t, int> since_news;
    int count = 0;
    for (const Move& each : moves_) {
        const std::size_t print = fingerprint(each);
        if (seen.insert(print).second) since_news.clear();
        count = ++since_news[print];
    }
    return count;
}

std::size_t LoopDetector::fingerprint(const Move& move) const {
    const auto restless = move.only_waits ? restless_.end() : restless_.find(move.page.front());
    std::string text = move.actions + std::to_string(move.picture);
    for (std::size_t line = 0; line < move.page.size(); ++line) {
        text += '\n';
        if (restless == restless_.end() || restless->second.empty()) {
            text += move.page[line];
        } else if (!restless->second.contains({line, whole_line})) {
            std::size_t position = 0;
            for (const std::string& word : split(move.page[line], " ")) {
                if (!restless->second.contains({line, position++})) text += word + ' ';
            }
        }
    }
    return std::hash<std::string>()(text);
}

}  // namespace browser_agent
