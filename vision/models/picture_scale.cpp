#include "vision/models/picture_scale.h"

#include <cmath>

#include "base/text.h"
#include "vision/models/mentions.h"

namespace browser_agent {
namespace {

struct PictureLimit {
    int long_side = 0;
    int short_side = 0;
    int patch_side = 0;
    int patches = 0;
};

// Letters and digits only, as hosts spell one model differently: "Qwen3-VL", "qwen3vl", "claude-sonnet-4.5".
std::string simplified(std::string_view model) {
    std::string name = ascii_lower(model);
    std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0; });
    return name;
}

std::optional<PictureLimit> limit_of(std::string_view name) {
    if (contains(name, "claude")) {
        const bool older =
            mentions(name, {"claude3", "haiku4", "sonnet4", "opus4"}) && !mentions(name, {"opus47", "opus48"});
        return older ? PictureLimit{1568, 1568, 28, 1568} : PictureLimit{2576, 2576, 28, 4784};
    }
    if (contains(name, "gpt4")) return PictureLimit{2048, 768, 32, 1536};
    if (mentions(name, {"gpt5", "gpt6"})) return PictureLimit{2048, 2048, 32, 1536};
    return std::nullopt;
}

bool fits(Size size, const PictureLimit& limit) {
    const auto patches = [&](int length) { return (length + limit.patch_side - 1) / limit.patch_side; };
    return std::max(size.width, size.height) <= limit.long_side &&
           std::min(size.width, size.height) <= limit.short_side &&
           patches(size.width) * patches(size.height) <= limit.patches;
}

Size largest_within(Size viewport, const PictureLimit& limit) {
    Size size = viewport;
    while (!fits(size, limit)) {
        --size.width;
        size.height = static_cast<int>(std::lround(1.0 * size.width * viewport.height / viewport.width));
    }
    return size;
}

bool answers_in_thousandths(std::string_view name) {
    return mentions(name, {"gemini", "qwen3", "guiowl15", "fara15", "holo2", "holo3", "glm45v", "glm46v"});
}

}  // namespace

PictureScale picture_scale_of(std::string_view model, Size viewport, Coordinates coordinates) {
    const auto name = simplified(model);
    const auto limit = limit_of(name);
    const Size picture = limit ? largest_within(viewport, *limit) : viewport;
    const bool thousandths =
        coordinates == Coordinates::Auto ? answers_in_thousandths(name) : coordinates == Coordinates::Thousandths;
    return {picture, thousandths ? Size{1000, 1000} : picture};
}

}  // namespace browser_agent
