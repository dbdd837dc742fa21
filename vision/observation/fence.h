// Keeps text that came from a page or a tool apart from our own words to a model.
#pragma once

#include <string>
#include <string_view>

namespace browser_agent {

// Escapes what could pass for a control's line or for one of our tags.
[[nodiscard]] std::string escaped(std::string_view text);

// The same for text that is shown as a JSON string, which it still is afterwards.
[[nodiscard]] std::string escaped_in_quotes(std::string_view text);

// A pair of tags whose names end in digits that no page can have known.
struct Fence {
    explicit Fence(std::string_view tag);

    std::string opening;
    std::string closing;
};

// Puts `content` between a new pair.
[[nodiscard]] std::string fenced(std::string_view tag, std::string_view content);

}  // namespace browser_agent
