// Repeatable random choices for property tests.
#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace browser_agent {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool toss() { return below(2) == 0; }
    std::string one_of(const std::vector<std::string_view>& choices) {
        return std::string(choices[below(choices.size())]);
    }

    // From `least` to `most` of the alphabet's characters.
    std::string text(std::string_view alphabet, std::size_t least, std::size_t most) {
        const auto choices = characters(alphabet);
        std::string result;
        for (auto count = least + below(most - least + 1); count > 0; --count) result += one_of(choices);
        return result;
    }

private:
    std::mt19937 engine_;
};

}  // namespace browser_agent
