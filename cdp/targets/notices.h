// Things that happened in the browser and that the model should hear of, in plain sentences.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace browser_agent {

// Bounded, since a page can raise alerts or open windows without end.
class Notices {
public:
    void add(std::string sentence) {
        if (!sentences_.empty() && sentences_.back() == sentence) return;
        if (sentences_.size() == limit) sentence = "More of the kind followed.";
        if (sentences_.size() <= limit) sentences_.push_back(std::move(sentence));
    }

    [[nodiscard]] std::vector<std::string> take() { return std::exchange(sentences_, {}); }

private:
    static constexpr std::size_t limit = 8;

    std::vector<std::string> sentences_;
};

}  // namespace browser_agent
