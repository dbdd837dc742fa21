// The {{name}} that stands for a secret wherever the model or a reader could see it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace browser_agent {

struct ByteRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    friend bool operator==(ByteRange, ByteRange) = default;
};

struct Placeholder {
    ByteRange range;
    std::string_view name;  // Points into the text.
};

[[nodiscard]] std::string placeholder_for(std::string_view name);

// In order, whether or not a secret has the name. Spaces inside the braces are allowed.
[[nodiscard]] std::vector<Placeholder> find_placeholders(std::string_view text);

}  // namespace browser_agent
