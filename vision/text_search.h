// Finds shown text in all of a tab's documents.
#pragma once

#include <string>
#include <vector>

#include "vision/element.h"

namespace browser_agent {

struct TextMatch {
    Element element;
    int position = 0;  // Among the matches of its document.
    bool is_whole = false;
    bool in_view = false;
    std::string snippet;
};

// A match inside a secret does not count, or searching would confirm guesses at it one character at a time.
[[nodiscard]] std::vector<TextMatch> find_matches(const std::shared_ptr<Page>& tab, const std::string& text,
                                                  const Progress& progress);

}  // namespace browser_agent
