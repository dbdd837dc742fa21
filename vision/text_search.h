// Finds shown text in all of a tab's documents.
#pragma once

#include <cstdint>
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
    std::string place;  // As 'the value of textbox "Log"', unless it is the page's text.
};

// What was typed into a field shows nothing of what the page did with it, so only a reader's own search looks there.
enum class SearchScope : std::uint8_t { Text, TextAndControls };

// A match inside a secret does not count, or searching would confirm guesses at it one character at a time.
[[nodiscard]] std::vector<TextMatch> find_matches(const std::shared_ptr<Page>& tab, const std::string& text,
                                                  const Progress& progress, SearchScope scope = SearchScope::Text);

}  // namespace browser_agent
