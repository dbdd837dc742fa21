// Text in the system's sans-serif font. A character that it lacks comes from the next font that has it.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "vision/picture.h"

namespace browser_agent {

// Characters are set one by one from the left, so scripts that join their letters or run leftwards are not shaped.
class Typeface {
public:
    // Nothing if the system has no scalable font.
    [[nodiscard]] static std::optional<Typeface> of_system(int pixel_size);

    [[nodiscard]] double width_of(std::string_view text) const;
    void draw(Bitmap& bitmap, std::string_view text, double left, int baseline, Colour colour) const;

private:
    class Glyphs;

    explicit Typeface(std::shared_ptr<Glyphs> glyphs) : glyphs_(std::move(glyphs)) {}

    std::shared_ptr<Glyphs> glyphs_;
};

}  // namespace browser_agent
