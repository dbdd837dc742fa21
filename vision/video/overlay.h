// What is drawn over the page in a video: the pointer, the ripples of its clicks, and the caption.
#pragma once

#include <optional>

#include "vision/picture.h"
#include "vision/video/footage.h"
#include "vision/video/pointer_track.h"
#include "vision/video/text_renderer.h"

namespace browser_agent {

class Overlay {
public:
    explicit Overlay(Size size);

    // Without a font there are none.
    [[nodiscard]] bool has_captions() const { return text_renderer_.has_value(); }

    void set_caption(const Caption& caption);
    void draw(Bitmap& frame, const PointerPose& pointer) const;

private:
    void draw_caption(Bitmap& frame, ViewPoint pointer) const;

    double scale_;  // Of every length, which are given for a view of 1280 by 720.
    Size size_;
    std::optional<TextRenderer> text_renderer_;
    Caption::Tone tone_{};
    RenderedText label_;
    RenderedText text_;
};

}  // namespace browser_agent
