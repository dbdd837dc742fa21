// Tells being stuck from making progress: the same actions on an unchanged page, in a row or in a cycle.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace browser_agent {

struct Move {
    std::vector<std::string> page;  // As gist_of gives it, so the address comes first.
    std::string actions;
    std::size_t picture = 0;  // A hash, for a page whose text says little.
    bool only_waits = false;  // Then what the page does by itself is the progress that is waited for.
};

class LoopDetector {
public:
    explicit LoopDetector(int max_repeats) : max_repeats_(max_repeats) {}

    // Whether the move keeps coming back on a page that differs only slightly. That is paging if the actions made the
    // difference, and a loop if a clock did; a second look, with no action between, tells which.
    [[nodiscard]] bool is_doubtful(const Move& move) const;
    // Words that differ between the two looks are left out of every comparison of that page.
    void learn_restless_words(const std::vector<std::string>& first, const std::vector<std::string>& second);
    [[nodiscard]] bool has_watched(const std::vector<std::string>& page) const {
        return restless_.contains(page.front());
    }

    // Whether a move was made on the page of this one before, whatever its actions.
    [[nodiscard]] bool has_been_on(const Move& move) const;

    // Returns how often it has now been made since the last move that was new, itself included.
    int record(Move move);

private:
    using Position = std::pair<std::size_t, std::size_t>;  // Line and word.

    [[nodiscard]] std::size_t fingerprint(const Move& move) const;

    int max_repeats_;
    std::deque<Move> moves_;
    std::map<std::string, std::set<Position>> restless_;  // By address.
};

}  // namespace browser_agent
