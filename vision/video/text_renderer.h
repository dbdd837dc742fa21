// White text in the system's sans-serif font, shaped and broken into lines by pango, in any script and direction.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "vision/picture.h"

struct _PangoContext;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming): pango chose the name

namespace browser_agent {

struct RenderedText {
    Size size;                          // Of the lines' box.
    int margin = 0;                     // Around the box, for accents and tails that reach out of it.
    std::vector<std::uint32_t> pixels;  // Premultiplied ARGB, row by row, with the margin.

    // With the box's corner at that place.
    void draw(Bitmap& bitmap, int left, int top) const;
};

// One thread at a time uses it.
class TextRenderer {
public:
    // Both are in pixels. Nothing if the system has no scalable font.
    [[nodiscard]] static std::optional<TextRenderer> of_system(double font_size, int line_height);

    // Breaks between words where it can. The text may be any bytes, and is never read as markup.
    [[nodiscard]] RenderedText render(std::string_view text, int width, int most_lines) const;

private:
    TextRenderer(std::shared_ptr<_PangoContext> context, int line_height, int baseline)
        : context_(std::move(context)), line_height_(line_height), baseline_(baseline) {}

    std::shared_ptr<_PangoContext> context_;
    int line_height_;
    int baseline_;  // Below a line's top.
};

}  // namespace browser_agent
