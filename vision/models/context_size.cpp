#include "vision/models/context_size.h"

#include <cctype>

#include "vision/models/dialect.h"

namespace browser_agent {
namespace {

constexpr std::int64_t local_pixels_per_token = 750;
// Models that cut a picture into tiles spend up to this much on a small one.
constexpr std::int64_t least_picture_tokens = 3000;

// On the high side. Open models spend a token on each digit, which matters in a table.
std::int64_t tokens_in(std::string_view text) {
    std::int64_t sixths = 0;
    for (const unsigned char c : text) {
        if (c >= 0x80) {
            sixths += 3;
        } else {
            sixths += std::isalpha(c) != 0 || c == ' ' ? 2 : 6;
        }
    }
    return sixths / 6;
}

}  // namespace

std::int64_t context_for(const Prompt& prompt, std::int64_t current) {
    std::int64_t needed =
        tokens_in(prompt.system) + tokens_in(prompt.background) + tokens_in(prompt.current) + self_hosted_output_limit;
    if (const auto& picture = prompt.picture) {
        const std::int64_t pixels = std::int64_t{picture->size.width} * picture->size.height;
        needed += std::max(least_picture_tokens, pixels / local_pixels_per_token);
    }
    while (current < needed) current *= 2;
    return current;
}

}  // namespace browser_agent
