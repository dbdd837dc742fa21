// What is drawn over the page in a video: the pointer, the ripples of its clicks, and the caption.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vision/picture.h"
#include "vision/video/footage.h"
#include "vision/video/pointer_track.h"
#include "vision/video/typeface.h"

namespace browser_agent {

class Overlay {
public:
    explicit Overlay(Size size);

    // Without a font there are none.
    [[nodiscard]] bool has_captions() const { return typeface_.has_value(); }

    void set_caption(Caption caption);
    void draw(Bitmap& frame, const PointerPose& pointer) const;

private:
    void draw_caption(Bitmap& frame, const Typeface& typeface, ViewPoint pointer) const;

    double scale_;  // Of every length, which are given for a view of 1280 by 720.
    Size size_;
    std::optional<Typeface> typeface_;
    Caption caption_;
    std::vector<std::string> lines_;
};

// Breaks between words where it can, and ends with an ellipsis if the text needs more lines.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text, const Typeface& typeface, double width,
                                               std::size_t most_lines);

}  // namespace browser_agent
